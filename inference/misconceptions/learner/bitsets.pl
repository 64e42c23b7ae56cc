/** <module> Sets of students or examples, as the bits of one integer.

A tally counts something for every member at once. It is a list of sets, one for each binary digit
of the counts, so its cost hardly grows with the size of the class.
*/
:- module(bitsets, [element/2, set_of/2, union_of/2, tally/3, by_count/4]).

element(Set, Element) :-
    Set > 0,
    Lowest is lsb(Set),
    (   Element = Lowest ; Rest is Set /\ (Set - 1), element(Rest, Element) ).

set_of(Elements, Set) :- set_of(Elements, 0, Set).

set_of([], Set, Set).
set_of([Element|Elements], Before, Set) :-
    After is Before \/ (1 << Element),
    set_of(Elements, After, Set).

union_of([], 0).
union_of([Set|Sets], Union) :- union_of(Sets, Others), Union is Set \/ Others.

%!  tally(+Set, +Before, -After)
%   Count one more for each member of Set.
tally(0, Digits, Digits) :- !.
tally(Set, [], [Set]) :- !.
tally(Set, [Digit|Digits], [Sum|Higher]) :-
    Sum is Digit xor Set,
    Carry is Digit /\ Set,
    tally(Carry, Digits, Higher).

%!  by_count(+Tally, +Set, -Count, -Members) is nondet.
%   Divide a set by its members' counts.
by_count([], Set, 0, Set).
by_count([Digit|Digits], Set, Count, Members) :-
    by_count(Digits, Set, Higher, Alike),
    (   Members is Alike /\ \Digit, Count is 2 * Higher
    ;   Members is Alike /\ Digit, Count is 2 * Higher + 1
    ),
    Members > 0.
