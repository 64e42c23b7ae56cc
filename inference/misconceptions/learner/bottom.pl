/** <module> Clauses built bottom-up from examples, within mode declarations.

An example's bottom clause holds every literal that the modes allow and that is true of it. It is
far too large to write out, so it is explored on demand: a *move* is one path through it, each
literal using a term that the last one brought in. Taking whole paths crosses the plateaus on which
adding one literal at a time stalls (relational pathfinding).

In a mode, +Type is a term already in the clause, -Type may be a new one, #Type stays a constant and
`any` is ignored. A clause is rule(Head, Body, Terms), where Terms lists t(Type, Value, Variable)
and the values are unbound until the clause is matched with an example.
*/
:- module(bottom, [declare_modes/2, opening/2, refinement/3, holds/1, conjunction/2, rule_key/2,
                   argument_types/2, op(200, fy, #)]).
:- use_module(library(lists)).

:- dynamic head_mode/4, body_mode/8, background/1, argument_types/2.

% Terms that one literal may bring in, and ways in which one example is matched with a clause.
recall(12).
matches(4).

%!  declare_modes(+Module, +Modes)
%   Module holds the background. head(Mode, Opening) says how a clause starts: as `empty`, or with a
%   path(Longest) that joins all its variables. body(Mode, Longest) gives the longest move in which
%   the literal may occur, or 0 if it can only narrow a clause.
declare_modes(Module, Modes) :-
    retractall(head_mode(_, _, _, _)),
    retractall(body_mode(_, _, _, _, _, _, _, _)),
    retractall(background(_)),
    retractall(argument_types(_, _)),
    assertz(background(Module)),
    forall(member(Mode, Modes), declare(Mode, Module)).

declare(head(Mode, Opening), _) :-
    compile(Mode, Ground, General, Terms, []),
    assertz(head_mode(Ground, General, Terms, Opening)).
declare(body(Mode, Longest), Module) :-
    compile(Mode, Ground, General, Ins, Outs),
    forall(( select(Entry, Ins, OtherIns), OtherOuts = Outs, Side = in
           ; select(Entry, Outs, OtherOuts), OtherIns = Ins, Side = out
           ),
           ( Entry = t(Type, _, _),
             assertz(body_mode(Type, Side, Entry, Longest, Module:Ground, General,
                               OtherIns, OtherOuts)) )).

compile(Mode, Ground, General, Ins, Outs) :-
    Mode =.. [Name|Places],
    places(Places, Values, Arguments, Ins, Outs),
    Ground =.. [Name|Values],
    General =.. [Name|Arguments],
    findall(Type, ( member(Place, Places), ( Place =.. [_, Type] -> true ; Type = any ) ), Types),
    Typed =.. [Name|Types],
    (   ( argument_types(Ground, _) ; memberchk(any, Types) )
    ->  true
    ;   assertz(argument_types(Ground, Typed))
    ).

places([], [], [], [], []).
places([Place|Places], [Value|Values], [Argument|Arguments], Ins, Outs) :-
    place(Place, Value, Argument, Ins, MoreIns, Outs, MoreOuts),
    places(Places, Values, Arguments, MoreIns, MoreOuts).

place(+Type, Value, Variable, [t(Type, Value, Variable)|Ins], Ins, Outs, Outs).
place(-Type, Value, Variable, Ins, Ins, [t(Type, Value, Variable)|Outs], Outs).
place(#_, Value, Value, Ins, Ins, Outs, Outs).
place(any, _, _, Ins, Ins, Outs, Outs).

%!  opening(+Example, -Rule) is nondet.
%   The most general clauses that the head modes allow for the example.
opening(Example, rule(Head, Body, Terms)) :-
    head_mode(Example, Head, Known, Opening),
    (   Opening = path(Longest), Known = [Start|_]
    ->  last(Known, End),
        path(Start, End, Longest, 1, Known, Body, Joined),
        term_variables(Body, Used),
        forall(member(t(_, _, Variable), Known), among(Variable, Used))
    ;   Body = [], Joined = Known
    ),
    forget_values(Joined, Terms).

path(From, To, Longest, Length, Known, [Literal|Literals], Joined) :-
    From = t(Type, _, _),
    body_mode(Type, in, From, Allowed, Goal, Literal, Ins, Outs),
    Length =< Allowed,
    known(Ins, Known),
    (   arrives(From, To, Ins, Outs),
        call(Goal),
        Literals = [], Joined = Known
    ;   Outs = [Next],
        Limit is min(Longest, Allowed), Length < Limit,
        recalled(Goal),
        Next = t(NextType, Value, _), \+ memberchk(t(NextType, Value, _), Known),
        Longer is Length + 1,
        path(Next, To, Limit, Longer, [Next|Known], Literals, Joined)
    ).

arrives(_, To, _, [To]).
arrives(From, To, Ins, []) :- ( From == To -> true ; among(To, Ins) ).

%!  refinement(+Rule, +Example-Reach, -Refined) is nondet.
%   The clause with one more move from the bottom clause of an example that it covers. Reach is the
%   longest move, or 0 for one literal that brings in no new term.
refinement(rule(Head, Body, Terms), Example-Reach, rule(Head, Longer, Forgotten)) :-
    matched(rule(Head, Body, Terms), Example, Known),
    member(From, Known),
    move(From, in, Reach, 1, Known, Body, Move, Joined),
    append(Body, Move, Longer),
    forget_values(Joined, Forgotten).

matched(rule(Head, Body, Terms), Example, Known) :-
    variables(Terms, Variables),
    copy_term(Head-Body-Variables, Example-Instance-Values),
    matches(Most),
    once(findnsols(Most, Values, holds(Instance), Matches)),
    member(Match, Matches),
    with_values(Terms, Match, Known).

move(From, Side, Longest, Length, Known, Body, [Literal|Literals], Joined) :-
    From = t(Type, _, _),
    body_mode(Type, Side, From, Allowed, Goal, Literal, Ins, Outs),
    Length =< max(1, Allowed),
    known(Ins, Known),
    (   Longest =:= 0 -> known(Outs, Known) ; true ),
    recalled(Goal),
    introduce(Outs, Known, New),
    \+ among(Literal, Body),
    append(New, Known, Wider),
    (   Literals = [], Joined = Wider
    ;   Limit is min(Longest, Allowed), Length < Limit,
        member(Next, New),
        Longer is Length + 1,
        move(Next, _, Limit, Longer, Wider, [Literal|Body], Literals, Joined)
    ).

known([], _).
known([Term|Terms], Known) :- member(Term, Known), known(Terms, Known).

introduce([], _, []).
introduce([Term|Terms], Known, New) :-
    (   memberchk(Term, Known) -> New = More ; New = [Term|More] ),
    introduce(Terms, Known, More).

recalled(Goal) :-
    recall(Most),
    Count = count(0),
    call(Goal),
    arg(1, Count, Before),
    Now is Before + 1,
    (   Now >= Most -> ! ; nb_setarg(1, Count, Now) ).

among(Term, [First|Rest]) :- ( Term == First -> true ; among(Term, Rest) ).

variables([], []).
variables([t(_, _, Variable)|Terms], [Variable|Variables]) :- variables(Terms, Variables).

with_values([], [], []).
with_values([t(Type, _, Variable)|Terms], [Value|Values], [t(Type, Value, Variable)|Known]) :-
    with_values(Terms, Values, Known).

forget_values(Known, Terms) :- with_values(Known, _, Terms).

%!  holds(+Body) is nondet.
holds(Body) :- conjunction(Body, Goal), call(Goal).

conjunction(Body, Module:Goal) :- background(Module), commas(Body, Goal).

commas([], true).
commas([Literal], Literal) :- !.
commas([Literal|Literals], (Literal, Goal)) :- commas(Literals, Goal).

%!  rule_key(+Rule, -Key)
%   Keys are equal if the clauses differ only in their variables' names or, in most cases, in the
%   order of their literals. A missed match costs only time.
rule_key(rule(Head, Body, _), Key) :-
    copy_term(Head-Body, Numbered-Outlines),
    numbervars(Numbered, 0, _),
    term_variables(Outlines, Blanks),
    blank(Blanks),
    keyed(Outlines, Body, Keyed),
    keysort(Keyed, Sorted),
    variant_sha1(Head-Sorted, Key).

blank([]).
blank([[]|Variables]) :- blank(Variables).

keyed([], [], []).
keyed([Key|Keys], [Value|Values], [Key-Value|Pairs]) :- keyed(Keys, Values, Pairs).
