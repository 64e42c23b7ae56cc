/** <module> Sequential covering around a bounded beam search, with a pluggable score.

A score is a module that defines:

  - seeds(+Parent, -Examples): the examples to build on. Parent is `root`, or a node's cover.
  - witnesses(+Parent, +Rule, -Count): how many seeds must propose a rule before it is assessed.
  - assess(+Key-Rule, +Parent, +Floor, -Node): fails if neither the rule nor any refinement can
    score above Floor. Node is node(Score, Promise, Bound, Rule, Cover). Promise orders the beam,
    Bound is the most that a refinement can score, and Cover is c(Signature, Anything).
  - floor(+best(Score), -Floor): the score to beat, given the best so far in this search.
  - choose(+Pool, -Node, -Rest): what to accept from nodes that are sorted best first. Nodes in Rest
    are offered again before the next search.
  - set_aside(+Node): take what the node explains out of the examples.

Settings is settings(Beams, Move, Seconds): the beam's width at each step after the opening, the
reach of a move, and the time limit. A rule is accepted only if it scores above zero.
*/
:- module(search, [induce/4, first/3]).
:- use_module(library(lists)).
:- use_module(bottom).

:- dynamic opened/3, cut_short/0.

%!  induce(+Score, +Settings, -Nodes, -Finished)
%   Finished is 1, or 0 if the time limit cut the search short.
induce(Score, settings(Beams, Move, Seconds), Nodes, Finished) :-
    retractall(opened(_, _, _)),
    retractall(cut_short),
    get_time(Now),
    Deadline is Now + Seconds,
    rounds(run(Score, Move, Deadline), Beams, Nodes),
    (   cut_short -> Finished = 0 ; Finished = 1 ).

rounds(Run, Beams, Nodes) :-
    Run = run(Score, _, _),
    search(Run, Beams, Pool),
    accept(Score, Pool, Accepted),
    (   ( Accepted == [] ; cut_short )
    ->  Nodes = Accepted
    ;   append(Accepted, Later, Nodes),
        rounds(Run, Beams, Later)
    ).

accept(Score, Pool, [Node|Nodes]) :-
    Score:choose(Pool, Node, Rest),
    arg(1, Node, Value),
    Value > 0,
    !,
    Score:set_aside(Node),
    accept(Score, Rest, Nodes).
accept(_, _, []).

search(Run, Beams, Pool) :-
    Run = run(Score, _, _),
    trie_new(Seen),
    trie_new(Proposals),
    Best = best(0),
    Score:seeds(root, Examples),
    findall(Node,
            ( member(Example, Examples),
              in_time(Run),
              openings(Example, Rules),
              member(Key-Rule, Rules),
              witnessed(Score, Proposals, root, Key, Rule),
              assessed(Run, Seen, Best, root, Key-Rule, Node) ),
            Openings),
    deepen(Beams, Run, Seen, Best, Openings, Nodes),
    sort(1, @>=, Nodes, Pool).

openings(Example, Rules) :-
    term_hash(Example, Hash),
    (   opened(Hash, Example, Rules)
    ->  true
    ;   proposed(Rule, opening(Example, Rule), Rules),
        assertz(opened(Hash, Example, Rules))
    ).

proposed(Rule, Goal, Rules) :-
    findall(Key-Rule, ( Goal, rule_key(Rule, Key) ), All),
    sort(1, @<, All, Rules).

% True once for a rule, when enough seeds have proposed it.
witnessed(Score, Proposals, Parent, Key, Rule) :-
    (   trie_lookup(Proposals, Key, Before) -> Count is Before + 1 ; Count = 1 ),
    trie_update(Proposals, Key, Count),
    Score:witnesses(Parent, Rule, Needed),
    Count =:= Needed.

deepen([], _, _, _, Nodes, Nodes).
deepen([Width|Widths], Run, Seen, Best, Nodes, All) :-
    sort(2, @>=, Nodes, Ranked),
    beam(Ranked, Width, [], Beam),
    findall(Child, ( member(Parent, Beam), child(Run, Seen, Best, Parent, Child) ), Children),
    deepen(Widths, Run, Seen, Best, Children, Deeper),
    append(Nodes, Deeper, All).

% Of clauses that cover the same examples, only the most promising is refined.
beam([Node|Nodes], Width, Signatures, Beam) :-
    Width > 0,
    !,
    Node = node(_, _, Bound, _, c(Signature, _)),
    (   ( Bound =< 0 ; memberchk(Signature, Signatures) )
    ->  beam(Nodes, Width, Signatures, Beam)
    ;   Beam = [Node|Rest],
        Narrower is Width - 1,
        beam(Nodes, Narrower, [Signature|Signatures], Rest)
    ).
beam(_, _, _, []).

child(Run, Seen, Best, node(_, _, Bound, Rule, Cover), Child) :-
    Run = run(Score, Move, _),
    Score:seeds(Cover, Examples),
    trie_new(Proposals),
    member(Example, Examples),
    Score:floor(Best, Floor),
    Bound > Floor,
    proposed(Refined, refinement(Rule, Example-Move, Refined), Rules),
    member(Key-Refined, Rules),
    witnessed(Score, Proposals, Cover, Key, Refined),
    assessed(Run, Seen, Best, Cover, Key-Refined, Child).

assessed(Run, Seen, Best, Parent, Key-Rule, Node) :-
    trie_insert(Seen, Key),
    in_time(Run),
    Run = run(Score, _, _),
    Score:floor(Best, Floor),
    once(Score:assess(Key-Rule, Parent, Floor, Node)),
    arg(1, Node, Value),
    (   arg(1, Best, Top), Value > Top -> nb_setarg(1, Best, Value) ; true ).

in_time(run(_, _, Deadline)) :-
    \+ cut_short,
    get_time(Now),
    (   Now < Deadline -> true ; assertz(cut_short), fail ).

%!  first(+Count, +List, -Prefix)
first(Count, [Item|Items], [Item|Prefix]) :-
    Count > 0,
    !,
    Fewer is Count - 1,
    first(Fewer, Items, Prefix).
first(_, _, []).
