/** <module> Background knowledge about a course, and the language of misconceptions.

Concepts, relations and topics are integers. A rule says which links a student believes, in terms of
the course's own links: `believes(B, causes, A) :- link(A, causes, B)`.
*/
:- module(course, [load_course/1, modes/1, code/4, decode/4, link/3, parent/2, sibling/2,
                   neighbour/2, size/2, settled/1, origin/3, opening_of/2]).
:- use_module(library(lists)).
:- use_module(bottom).

:- dynamic size/2, link/3, symmetric/1, hierarchy/1, settled/1, topic/2, lookalike/2,
   often_asked/1, often_missed/1, parent/2, sibling/2, neighbour/2, within/2, within/3, ring/3.

% Beyond this many children, sharing a parent says little and costs its square.
largest_family(40).

modes([ head(believes(+concept, #relation, +concept), path(3)),
        head(believes(+concept, +relation, +concept), path(3)),
        head(believes(+concept, #relation, #concept), path(1)),
        head(believes(#concept, #relation, +concept), path(1)),
        head(believes(#concept, #relation, #concept), empty),

        body(link(+concept, #relation, -concept), 3),
        body(link(-concept, #relation, +concept), 3),
        body(link(+concept, +relation, -concept), 3),
        body(link(-concept, +relation, +concept), 3),
        body(link(+concept, any, -concept), 2),
        body(link(-concept, any, +concept), 2),
        body(link(+concept, #relation, any), 1),
        body(link(any, #relation, +concept), 1),
        body(link(+concept, #relation, #concept), 1),
        body(link(#concept, #relation, +concept), 1),
        body(renamed(+concept, +relation, +concept, #concept, #concept), 1),
        body(exchanged(+concept, +relation, +concept, #concept, #concept), 1),

        body(sibling(+concept, -concept), 3),
        body(parent(+concept, -concept), 2),
        body(parent(-concept, +concept), 2),
        body(below(+concept, -concept), 2),
        body(below(-concept, +concept), 2),
        body(within(+concept, #concept), 1),
        body(within(+concept, #relation, #concept), 1),
        body(leaf(+concept), 1),
        body(topic(+concept, #topic), 1),
        body(is_concept(+concept, #concept), 1),
        body(either_is(+concept, +concept, #concept), 0),
        body(not_hierarchy(+relation), 0),

        body(neighbour(+concept, -concept), 2),
        body(lookalike(+concept, -concept), 2),
        body(manhattan(+concept, +concept, #steps), 2),
        body(semantic(+concept, +concept, #steps), 2),
        body(often_asked(+concept), 1),
        body(often_missed(+concept), 1)
      ]).

%!  load_course(+Facts)
%   rules_out(A, R, B) names a link that no rule may predict: it is right, or is already recorded.
load_course(Facts) :-
    forall(member(Fact, Facts), load(Fact)),
    forall(( symmetric(R), link(A, R, B), \+ link(B, R, A) ), assertz(link(B, R, A))),
    derive(neighbour(A, B), ( ( link(A, _, B) ; link(B, _, A) ), A \== B )),
    derive(parent(A, B), ( hierarchy(R), link(A, R, B), A \== B )),
    derive(sibling(A, B), ( family(Children), member(A, Children), member(B, Children), A \== B )),
    derive(within(A, Top), ( concept(A), climb(_, [A], [A], Tops), member(Top, Tops),
                             once(parent(_, Top)) )),
    derive(within(A, R, Top), ( hierarchy(R), once(( hierarchy(Other), Other \== R )),
                                concept(A), climb(R, [A], [A], Tops), member(Top, Tops),
                                once(link(_, R, Top)) )).

load(rules_out(A, R, B)) :- !, code(A, R, B, Code), assertz(settled(Code)).
load(Fact) :- assertz(Fact).

derive(Fact, Goal) :-
    findall(Fact, Goal, Facts),
    sort(Facts, Distinct),
    forall(member(Each, Distinct), assertz(Each)).

family(Children) :-
    hierarchy(R),
    concept(Parent),
    findall(Child, link(Child, R, Parent), Children),
    length(Children, Count),
    largest_family(Largest),
    Count =< Largest.

climb(_, [], Reached, Reached).
climb(R, [A|Queue], Reached, All) :-
    findall(B, ( copy_term(R, S), link(A, S, B), hierarchy(S), \+ memberchk(B, Reached) ), Above),
    append(Above, Queue, Next),
    append(Above, Reached, Wider),
    climb(R, Next, Wider, All).

concept(A) :- size(Concepts, _), Last is Concepts - 1, between(0, Last, A).

%!  code(+A, +R, +B, -Code)
%   One integer for a link. A symmetric link has the same one in both directions.
code(A, R, B, Code) :-
    size(Concepts, Relations),
    (   A > B, symmetric(R)
    ->  Code is (B * Concepts + A) * Relations + R
    ;   Code is (A * Concepts + B) * Relations + R
    ).

decode(Code, A, R, B) :-
    size(Concepts, Relations),
    R is Code mod Relations,
    A is Code // Relations // Concepts,
    B is Code // Relations mod Concepts.

is_concept(A, A).

either_is(A, B, Concept) :- A \== B, ( Concept = A ; Concept = B ).

not_hierarchy(R) :- \+ hierarchy(R).

leaf(A) :- \+ parent(_, A).

below(A, B) :- within(A, B), A \== B.

% A link of the course with New in the place of Old.
renamed(A, R, B, Old, New) :- rewritten(A, R, B, Old, New, _).

exchanged(A, R, B, One, Other) :-
    ( renamed(A, R, B, One, Other) ; renamed(A, R, B, Other, One) ),
    One < Other.

rewritten(New, R, B, Old, New, link(Old, R, B)) :- link(Old, R, B), Old \== New.
rewritten(A, R, New, Old, New, link(A, R, Old)) :- link(A, R, Old), Old \== New.

% Steps across the whole course, and steps up and down its hierarchy.
manhattan(A, B, 2) :- steps(any, A, B, 2).
semantic(A, B, Steps) :- steps(hierarchy, A, B, Steps).

steps(Graph, A, B, Steps) :-
    nonvar(B), var(A), !,
    steps(Graph, B, A, Steps).
steps(Graph, A, B, Steps) :-
    (   var(A) -> concept(A) ; true ),
    (   ring(A, Graph, Ring) -> true ; measure(Graph, A, Ring) ),
    (   var(B) -> member(B-Steps, Ring) ; memberchk(B-Steps, Ring) ).

measure(Graph, A, Ring) :-
    findall(B-Steps, ( B = A, Steps = 0
                     ; step(Graph, A, B), Steps = 1
                     ; step(Graph, A, X), step(Graph, X, B), Steps = 2
                     ), Walks),
    sort(1, @<, Walks, Shortest),
    selectchk(A-0, Shortest, Ring),
    assertz(ring(A, Graph, Ring)).

step(any, A, B) :- neighbour(A, B).
step(hierarchy, A, B) :- ( parent(A, B) ; parent(B, A) ).

%!  origin(+Rule, -Goal, -Origin)
%   Once the body and Goal have run, Origin is what the predicted link rewrites: a course link, or
%   at(Concept) or `anyone` if there is none. Drawing that rightly is evidence against the rule.
%   Conditions have no say in it, or a rule could gain by choosing its own evidence.
origin(Rule, course:Goal, Origin) :-
    Rule = rule(believes(A, R, B), _, _),
    opening_of(Rule, Opening),
    named_origin(Opening, A, R, B, Locate, Named),
    Goal = (   link(A, S, B) -> Origin = link(A, S, B)
           ;   link(B, S, A) -> Origin = link(B, S, A)
           ;   Locate, Origin = Named
           ).

named_origin([], _, _, _, true, anyone) :- !.
named_origin([renamed(A, R, B, X, Y)], _, _, _, rewritten(A, R, B, X, Y, Link), Link) :- !.
named_origin([exchanged(A, R, B, X, Y)], _, _, _, Goal, Link) :-
    !,
    Goal = ( rewritten(A, R, B, X, Y, Link) ; rewritten(A, R, B, Y, X, Link) ).
named_origin(Opening, A, R, B, true, Origin) :-
    Link = link(_, S, _),
    (   member(Link, Opening), S == R, \+ hierarchical(S) -> Origin = Link
    ;   member(Link, Opening), \+ hierarchical(S) -> Origin = Link
    ;   member(Link, Opening), S == R -> Origin = Link
    ;   member(Link, Opening) -> Origin = Link
    ;   var(A) -> Origin = at(A)
    ;   Origin = at(B)
    ).

hierarchical(R) :- nonvar(R), hierarchy(R).

%!  opening_of(+Rule, -Opening)
%   The literals that bind the head's variables. The rest of the body are conditions.
opening_of(rule(Head, Body, _), Opening) :-
    append(Opening, _, Body),
    \+ \+ ( numbervars(Opening, 0, _), ground(Head) ),
    !.
