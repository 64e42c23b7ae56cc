/** <module> Join rules that are one misconception: related, and held by the same students.

A finding is found(Rules, Instances, Taken), where Taken are the links that it set aside.
*/
:- module(merging, [merged/2, refitted/2, constants/2, generic/2]).
:- use_module(library(lists)).
:- use_module(bottom).
:- use_module(course).
:- use_module(slips).
:- use_module(support).

% The log-likelihood that one finding may lose against two.
tolerance(3).

merged([], []).
merged([One|Findings], Merged) :-
    (   select(Other, Findings, Rest), related(One, Other), joined(One, Other, Both)
    ->  merged([Both|Rest], Merged)
    ;   Merged = [One|Later], merged(Findings, Later)
    ).

related(found(Rules1, Instances1, _), found(Rules2, Instances2, _)) :-
    (   origins(Instances1, One), origins(Instances2, Other), overlap(One, Other), One \== [-1]
    ;   alike(Instances1, Instances2)
    ;   member(One, Rules1), member(Other, Rules2), shape(One, Shape), shape(Other, Shape)
    ;   constants(Rules1, One), constants(Rules2, Other), overlap(One, Other),
        ( subset(One, Other) ; subset(Other, One) )
    ),
    !.

% A path through the course, whatever its relations.
shape(Rule, Shape) :-
    opening_of(Rule, Opening),
    Opening = [_, _|_],
    Rule = rule(believes(A, _, B), _, _),
    findall(Steps,
            ( numbervars(A-B, 0, Next),
              ends(Opening, Steps),
              numbervars(Steps, Next, _) ),
            [Shape]).

ends([], []).
ends([Literal|Literals], [Step|Steps]) :-
    (   Literal = link(A, _, B) -> Step = A-B ; Step = Literal ),
    ends(Literals, Steps).

alike(Instances1, Instances2) :-
    predicted(Instances1, One),
    predicted(Instances2, Other),
    overlap(One, Other).

overlap(One, Other) :-
    intersection(One, Other, Both),
    length(One, A), length(Other, B), length(Both, Shared),
    Shared > 0,
    2 * Shared >= min(A, B).

joined(One, Other, Both) :-
    One = found(Rules1, Instances1, Taken1),
    Other = found(Rules2, Instances2, Taken2),
    append(Instances1, Instances2, All),
    sort(All, Instances),
    (   Instances == Instances1 -> Rules = Rules1
    ;   Instances == Instances2 -> Rules = Rules2
    ;   append(Rules1, Rules2, Rules)
    ),
    append(Taken1, Taken2, Taken),
    Both = found(Rules, Instances, Taken),
    gain(One, Gain1, Holders1),
    gain(Other, Gain2, Holders2),
    gain(Both, Joint, _),
    tolerance(Tolerance),
    (   Instances1 == Instances2
    ->  true
    ;   once(( Joint + Tolerance > Gain1 + Gain2
             ; alike(Instances1, Instances2)
             ; 4 * popcount(Holders1 /\ Holders2) >= 3 * popcount(Holders1 \/ Holders2) )),
        3 * popcount(Holders1 /\ Holders2) >= 2 * min(popcount(Holders1), popcount(Holders2))
    ).

gain(Finding, Gain, Holders) :-
    refitted(Finding, Evidence),
    Evidence = evidence(fit(Gain, _, _, _, _), _),
    holders(Evidence, 0.5, Holders).

%!  refitted(+Finding, -Evidence)
%   Its evidence now that the links of every other finding no longer pass for slips.
refitted(found(Rules, Instances, Taken), Evidence) :-
    generic(Rules, Generic),
    snapshot(( give_back(Taken), weigh(Instances, Generic, Evidence) )).

%!  constants(+Rules, -Constants)
%   The distinct Type-Value pairs that the rules name.
constants(Rules, Constants) :-
    findall(Type-Value,
            ( member(rule(Head, Body, _), Rules),
              member(Literal, [Head|Body]),
              argument_types(Literal, Types),
              arg(Place, Literal, Value),
              nonvar(Value),
              arg(Place, Types, Type) ),
            All),
    sort(All, Constants).

generic(Rules, Generic) :-
    constants(Rules, Constants),
    (   ( memberchk(concept-_, Constants) ; memberchk(topic-_, Constants) )
    ->  Generic = false
    ;   Generic = true
    ).
