/** <module> Read a user's facts and examples as data.

Files are never consulted. A fact is stored under a prefixed name, so no name in a file or a schema
can reach a built-in predicate. A schema is schema(Head, Body), where each predicate is
Name(Type-Direction, ...) and a direction is `in`, `out` or `open`.
*/
:- module(fact_files, [load_facts/3, read_examples/3, rule_text/2]).
:- use_module(library(lists)).
:- use_module(bottom).

:- dynamic stored_as/2.

longest_move(3).
% With no stated directions, a predicate is followed backwards only if that leads to few terms.
widest_way_back(6).

load_facts(File, schema(Head, Body), [head(HeadMode, empty)|Modes]) :-
    Head =.. [Name|Places],
    findall(+Type, member(Type-_, Places), Inputs),
    HeadMode =.. [Name|Inputs],
    forall(member(Predicate, Body), declare(Predicate)),
    reading(File, In, store_all(In, File)),
    longest_move(Longest),
    findall(body(Mode, Longest), ( member(Predicate, Body), mode(Predicate, Mode) ), Modes).

declare(Predicate) :-
    functor(Predicate, Name, Arity),
    functor(Fact, Name, Arity),
    Fact =.. [_|Arguments],
    atom_concat('fact ', Name, Safe),
    Stored =.. [Safe|Arguments],
    dynamic(facts:Safe/Arity),
    assertz(stored_as(Fact, Stored)).

store_all(In, File) :-
    repeat,
    read_term(In, Term, []),
    (   Term == end_of_file
    ->  !
    ;   ground(Term), stored_as(Term, Stored)
    ->  assertz(facts:Stored), fail
    ;   ( \+ ground(Term) ; Term = (_ :- _) ),
        \+ subsumes_term((:- _), Term)
    ->  refuse(File, In, "is a rule or has a variable. List plain facts only.")
    ).

mode(Predicate, Mode) :-
    Predicate =.. [Name|Places],
    length(Places, Arity),
    functor(Fact, Name, Arity),
    stored_as(Fact, Stored),
    (   memberchk(_-in, Places)
    ->  Entry = 0
    ;   between(1, Arity, Entry), ( Entry =:= 1 -> true ; narrow(Stored, Entry) )
    ),
    findall(Place,
            ( nth1(Position, Places, Type-Direction),
              ( ( Direction == in ; Position =:= Entry ) -> Place = +Type ; Place = -Type ) ),
            Marked),
    functor(Stored, Safe, _),
    Mode =.. [Safe|Marked].

narrow(Stored, Position) :-
    arg(Position, Stored, Value),
    findall(Value, facts:Stored, Values),
    sort(Values, Distinct),
    length(Values, Facts),
    length(Distinct, Kinds),
    widest_way_back(Widest),
    Facts =< Widest * Kinds.

%!  read_examples(+File, +Schema, -Examples)
%   Examples are pos-Atom and neg-Atom.
read_examples(File, schema(Head, _), Examples) :-
    functor(Head, Name, Arity),
    reading(File, In, examples(In, File, Name/Arity, Examples)).

examples(In, File, Name/Arity, Examples) :-
    read_term(In, Term, []),
    (   Term == end_of_file
    ->  Examples = []
    ;   ground(Term), Term =.. [Label, Atom], memberchk(Label, [pos, neg]),
        functor(Atom, Name, Arity)
    ->  Examples = [Label-Atom|More],
        examples(In, File, Name/Arity, More)
    ;   refuse(File, In, "is not pos(Example) or neg(Example) of the schema's head.")
    ).

reading(File, In, Goal) :-
    setup_call_cleanup(
        open(File, read, In, [encoding(utf8), bom(true)]),
        catch(Goal, error(syntax_error(_), _),
              refuse(File, In, "is not valid Prolog. Check its brackets and full stop.")),
        close(In)).

refuse(File, In, Why) :-
    line_count(In, Line),
    atom_codes(File, Name),
    string_codes(Why, Cause),
    throw(bad_file(Name, Line, Cause)).

rule_text(rule(Head, Body, _), Text) :-
    findall(Written,
            ( numbervars(Head-Body, 0, _),
              findall(Fact, ( member(Stored, Body), once(stored_as(Fact, Stored)) ), Facts),
              written(Head, Facts, Written) ),
            [Text]).

written(Head, Facts, Text) :-
    conjunction(Facts, _:Goal),
    format(codes(Text), "~q.", [(Head :- Goal)]).
