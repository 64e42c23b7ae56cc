/** <module> The ordinary score, and problems given as files of facts and labelled examples.

A clause scores the new positive examples that it covers, less the negative ones and its length.
*/
:- module(accuracy, []).
:- use_module(library(lists)).
:- use_module(bitsets).
:- use_module(bottom).
:- use_module(fact_files).
:- use_module(search).

:- dynamic example/2, left/2, tested/3, weights/3.

%!  main(+Request, -Reply)
%   Reply names a file's fault, or gives the clauses as text with the counts of right and of all
%   examples in each file to test. Those files are opened only after the search.
main(problem(Schema, Facts, Train, Tests, Weights, Settings), Reply) :-
    catch(solve(Schema, Facts, Train, Tests, Weights, Settings, Reply),
          bad_file(File, Line, Why), Reply = [File, Line, Why]).

solve(Schema, Facts, Train, Tests, Weights, Settings, [Texts, Finished, Counts, Inferences]) :-
    load_facts(Facts, Schema, Modes),
    declare_modes(facts, Modes),
    read_examples(Train, Schema, Examples),
    assertz(Weights),
    forall(nth0(Number, Examples, _-Atom), assertz(example(Number, Atom))),
    labelled(Examples, pos, Positive),
    labelled(Examples, neg, Negative),
    assertz(left(Positive, Negative)),
    induce(accuracy, Settings, Nodes, Finished),
    findall(Rule, member(node(_, _, _, Rule, _), Nodes), Found),
    simplified(Found, Positive-Negative, Rules),
    findall(Text, ( member(Rule, Rules), rule_text(Rule, Text) ), Texts),
    findall(Count, ( member(Test, Tests), tried(Rules, Test, Schema, Count) ), Counts),
    statistics(inferences, Inferences).

labelled(Examples, Label, Set) :-
    findall(Number, nth0(Number, Examples, Label-_), Numbers),
    set_of(Numbers, Set).

tried(Rules, File, Schema, [Right, All]) :-
    read_examples(File, Schema, Examples),
    findall(x, ( member(Label-Atom, Examples),
                 \+ \+ ( member(rule(Atom, Body, _), Rules), holds(Body)
                       -> Label == pos
                       ;  Label == neg ) ),
            Hits),
    length(Hits, Right),
    length(Examples, All).

seeds(Parent, Examples) :-
    left(Positive, _),
    (   Parent = c(Set, _) -> weights(_, _, Most) ; Set = Positive, Most = 1 ),
    Open is Set /\ Positive,
    findall(Number, element(Open, Number), Numbers),
    % Starting somewhere else for each clause spreads the search over the examples.
    findall(Hash-Atom,
            ( member(Number, Numbers), term_hash(Set-Number, Hash), example(Number, Atom) ),
            Keyed),
    keysort(Keyed, Shuffled),
    first(Most, Shuffled, Chosen),
    findall(Atom, member(_-Atom, Chosen), Examples).

witnesses(_, _, 1).

floor(best(Score), Score).

assess(_-Rule, Parent, Floor, node(Score, Promise, Bound, Rule, c(Set, []))) :-
    left(Positive, Negative),
    weights(PerError, PerLiteral, _),
    (   Parent = c(Within, _) -> true ; Within is Positive \/ Negative ),
    Rule = rule(Head, Body, _),
    length(Body, Length),
    Cost is PerLiteral * (Length + 1),
    newest_part(Head, Body, Part),
    covered(Head, Part, Within /\ Positive, Hits),
    P is popcount(Hits),
    P - Cost > Floor,
    covered(Head, Part, Within /\ Negative, Errors),
    ( Parent == root -> true ; Errors =\= Within /\ Negative ),
    N is popcount(Errors),
    Set is Hits \/ Errors,
    Score is P - PerError * N - Cost,
    Bound is (P - Cost - PerLiteral) * sign(N),
    % FOIL's information gain over the empty clause.
    Base is popcount(Positive) / popcount(Positive \/ Negative),
    Promise is P * log((P + Base) / (P + N + 1) / Base) - Cost / 10.

% The literals that share variables with the last. The others held in the parent and still do.
newest_part(_, [], []) :- !.
newest_part(Head, Body, Part) :-
    last(Body, Last),
    findall(Found, ( numbervars(Head, 0, _), spread(Last, Body), flags(Body, Found) ), [Flags]),
    flagged(Flags, Body, Part).

spread(Literal, Body) :-
    term_variables(Literal, Variables),
    mark(Variables),
    (   member(Next, Body), \+ ground(Next), marked(Next) -> spread(Next, Body) ; true ).

mark([]).
mark(['$marked'|Variables]) :- mark(Variables).

marked(Literal) :- arg(_, Literal, Argument), Argument == '$marked', !.

flags([], []).
flags([Literal|Literals], [Flag|Flags]) :-
    (   ( Literals == [] ; marked(Literal) ) -> Flag = in ; Flag = out ),
    flags(Literals, Flags).

flagged([], [], []).
flagged([Flag|Flags], [Literal|Literals], Part) :-
    (   Flag == in -> Part = [Literal|Rest] ; Part = Rest ),
    flagged(Flags, Literals, Rest).

% No example is tested twice against the same literals, in whichever clause they occur.
covered(Head, Body, Among, Set) :-
    rule_key(rule(Head, Body, _), Hash),
    (   tested(Hash, Done, Found) -> true ; Done = 0, Found = 0 ),
    New is Among /\ \Done,
    (   New =:= 0
    ->  Set is Found /\ Among
    ;   conjunction(Body, Goal),
        findall(Number, ( element(New, Number), example(Number, Head), \+ \+ Goal ), Numbers),
        set_of(Numbers, More),
        NowDone is Done \/ New,
        NowFound is Found \/ More,
        retractall(tested(Hash, _, _)),
        assertz(tested(Hash, NowDone, NowFound)),
        Set is NowFound /\ Among
    ).

choose([Node|_], Node, []).

set_aside(node(_, _, _, _, c(Set, _))) :-
    retract(left(Positive, Negative)),
    Fewer is Positive /\ \Set,
    assertz(left(Fewer, Negative)).

% Covering is greedy, so a later clause may leave an earlier one, or a literal of it, idle.
simplified(Rules, Labels, Simplest) :-
    theory_score(Rules, Labels, Score),
    (   shorter(Rules, Shorter),
        theory_score(Shorter, Labels, Better),
        Better > Score
    ->  simplified(Shorter, Labels, Simplest)
    ;   Simplest = Rules
    ).

shorter(Rules, Shorter) :- select(_, Rules, Shorter).
shorter(Rules, Shorter) :-
    select(rule(Head, Body, Terms), Rules, rule(Head, Fewer, Terms), Shorter),
    append(Before, [Literal|After], Body),
    % A literal that brings in a variable which others use has to stay.
    \+ ( numbervars(Head-Before, 0, _), term_variables(Literal, New), mark(New),
         member(Later, After), marked(Later) ),
    append(Before, After, Fewer).

theory_score(Rules, Positive-Negative, Score) :-
    weights(_, PerLiteral, _),
    theory_cover(Rules, Positive \/ Negative, Set, Size),
    Score is popcount(Set /\ Positive) - popcount(Set /\ Negative) - PerLiteral * Size.

theory_cover([], _, 0, 0).
theory_cover([rule(Head, Body, _)|Rules], All, Set, Size) :-
    theory_cover(Rules, All, Others, Rest),
    covered(Head, Body, All, Own),
    length(Body, Length),
    Set is Own \/ Others,
    Size is Rest + Length + 1.
