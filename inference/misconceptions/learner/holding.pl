/** <module> The score for misconceptions, and the mining of one class.

A rule scores its log-likelihood ratio over slips alone, less its description length in nats and a
margin. The description length pays for having searched: it is the log of the number of rules like
this one. Rules are ranked against the class's mean slip rates, which are the same for all of them,
but are accepted only if they also beat the slip rate that is least kind to them.
*/
:- module(holding, []).
:- use_module(library(lists)).
:- use_module(bitsets).
:- use_module(bottom).
:- use_module(course).
:- use_module(merging).
:- use_module(mixture).
:- use_module(search).
:- use_module(slips).
:- use_module(support).

% weighed(Signature, Evidence) lasts until links are set aside; the others for the whole run.
:- dynamic limits/2, hopeless/1, weighed/2, explained/2.

opening_seeds(120).
refining_seeds(5).
% The logs of about how many literals could stand in each place.
per_literal(1.5).
per_condition(3.0).

%!  main(+Request, -Reply)
%   Attempts is a list of batches of wrong links. Each batch is mined with what the earlier left.
main(mine(Course, Class, Attempts, Limits, Settings), [Finished, Replies, Inferences]) :-
    load_course(Course),
    load_class(Class),
    assertz(Limits),
    modes(Modes),
    declare_modes(course, Modes),
    findall(Done, ( member(Batch, Attempts), mine(Batch, Settings, Done) ), Flags),
    min_list([1|Flags], Finished),
    findall(found([Rule], Instances, Taken),
            explained(node(_, _, _, Rule, c(_, Instances)), Taken), Found),
    merged(Found, Merged),
    findall(Reply, ( member(Each, Merged), reply(Each, Reply) ), Replies),
    statistics(inferences, Inferences).

mine(Batch, Settings, Finished) :-
    findall(drawn(Code, Set, Standing),
            ( member(wrong(A, R, B, Set, Standing), Batch), code(A, R, B, Code) ), Links),
    give_back(Links),
    retractall(hopeless(_)),
    retractall(weighed(_, _)),
    induce(holding, Settings, _, Finished).

% Links that several drew come first, by how unlikely that is for a slip. The rest of the seeds are
% links that one student drew, as a rule may offer each holder a different link.
seeds(root, Examples) :-
    !,
    findall(Rank-Code, ( drawn(Code, Set, Count, _), rank(Code, Set, Count, Rank) ), Ranked),
    findall(Pair, ( member(Pair, Ranked), Pair = shared(_)-_ ), Shared),
    findall(Pair, ( member(Pair, Ranked), Pair = single(_)-_ ), Single),
    opening_seeds(Most),
    Kept is Most // 2,
    examples(Shared, Kept, First),
    length(First, Used),
    Room is Most - Used,
    examples(Single, Room, Second),
    append(First, Second, Examples).
seeds(c(_, Instances), Examples) :-
    predicted(Instances, Codes),
    findall(Count-Code, ( member(Code, Codes), drawn(Code, _, Count, _) ), Ranked),
    refining_seeds(Most),
    examples(Ranked, Most, Examples).

rank(Code, Set, Count, Rank) :-
    kind(Code, Kind),
    mean_odds(Kind, Odds),
    exposure(Exposure),
    Mean is Odds * Exposure,
    (   Count > 1, Count > Mean
    ->  Surprise is (Count - 1) * log(Count / Mean) - Count + Mean,
        Rank = shared(Surprise)
    ;   term_hash(Code-Set, Hash),
        % A random draw in which each kind of link has about the same share.
        kind_drawn(Kind, Alike),
        Key is log((Hash mod 9973 + 1) / 9974) * (Alike + 1),
        Rank = single(Key)
    ).

examples(Ranked, Most, Examples) :-
    sort(1, @>=, Ranked, Sorted),
    first(Most, Sorted, Chosen),
    findall(believes(A, R, B), ( member(_-Code, Chosen), decode(Code, A, R, B) ), Examples).

% Most rules that only one seed proposes are accidents.
witnesses(c(_, _), _, 2).
witnesses(root, rule(believes(A, _, B), Body, _), Count) :-
    (   Body == [] -> Count = 1
    ;   ( Body = [_, _, _|_] ; nonvar(A) ; nonvar(B) ) -> Count = 3
    ;   Count = 2
    ).

floor(_, 0).

assess(Key-Rule, Parent, _, Node) :-
    \+ hopeless(Key),
    (   instances(Rule, Instances),
        \+ Parent = c(_, Instances),
        scored(Rule, Instances, Node)
    ->  true
    ;   assertz(hopeless(Key)), fail
    ).

scored(Rule, Instances, node(Score, Promise, Bound, Rule, c(Signature, Instances))) :-
    predicted(Instances, Codes),
    recurs(Codes, Hits),
    economical(Rule, Codes, Hits),
    evidence(Rule, Instances, Signature, Evidence),
    Evidence = evidence(fit(Gain, Surely, _, _, _), _),
    (   broad(Rule, Instances) -> Least = 2 ; Gain > 1, Least = 0 ),
    cost(Rule, Cost),
    limits(Fewest, Margin),
    holders(Evidence, 0.75, Holders),
    (   popcount(Holders) >= Fewest, Surely > Cost + Margin - 2
    ->  Score is Gain - Cost - Margin
    ;   Score is min(0, Gain - Cost - Margin)
    ),
    Promise is max(Least, Gain - Cost / 2),
    % A condition can only drop links, so it can't help a rule that has one.
    (   Instances = [_] -> Bound = 0 ; Bound = Promise ).

% A misconception about a corner of the course is lost in the slips of the rule that covers all of
% it, so these are worth narrowing even when they show nothing.
broad(rule(believes(A, R, B), [link(X, S, Y)], _), Instances) :-
    ( X-S-Y == B-R-A ; X-Y == A-B, var(S) ),
    length(Instances, Links),
    Links >= 10.

% Cheap, and it rejects most rules: a pattern needs students who follow it twice, or a few links
% that several share.
recurs(Codes, Hits) :-
    hits(Codes, Tally, hits(Hits, _, _)),
    limits(Fewest, _),
    Hits > Fewest,
    (   Tally = [_|Higher], union_of(Higher, Twice), popcount(Twice) >= Fewest
    ->  true
    ;   length(Codes, Links), Links =< 4, Hits >= 2 * Links + 1
    ).

% One link needs no variables, and the links of a long rule must be drawn now and then.
economical(rule(_, Body, _), Codes, Hits) :-
    length(Codes, Links),
    length(Body, Length),
    ( Links > 1 -> true ; Length =:= 0 ),
    exposure(Exposure),
    Hits > Links * Exposure * Length / 1000.

evidence(Rule, Instances, Signature, Evidence) :-
    generic([Rule], Generic),
    variant_sha1(Generic-Instances, Signature),
    (   weighed(Signature, Evidence)
    ->  true
    ;   weigh(Instances, Generic, Evidence), assertz(weighed(Signature, Evidence))
    ).

% One link is named by its kind, of about a dozen, and by its place among the links of that kind.
cost(rule(believes(A, R, B), [], _), Cost) :-
    !,
    code(A, R, B, Code),
    kind(Code, Kind),
    kind_size(Kind, Size),
    Cost is log(12 * max(Size, 1)).
cost(Rule, Cost) :-
    Rule = rule(_, Body, _),
    length(Body, Length),
    size(Concepts, Relations),
    constants([Rule], Constants),
    findall(Nats,
            ( member(Type-_, Constants),
              ( Type == concept -> Nats is log(Concepts)
              ; Type == relation -> Nats is log(Relations)
              ; Nats = 1
              ) ),
            Each),
    sum_list(Each, Named),
    opening_of(Rule, Opening),
    length(Opening, Path),
    per_literal(PerLiteral),
    per_condition(PerCondition),
    % Of two rules with the same links, the one that names its relations reads better.
    findall(x, ( member(Literal, Opening), \+ plain(Literal) ), Vague),
    length(Vague, Unnamed),
    Cost is Named + PerLiteral * Path + Unnamed * (log(Relations) + 0.1)
          + PerCondition * (Length - Path).

plain(link(_, _, _)).
plain(sibling(_, _)).
plain(renamed(_, _, _, _, _)).
plain(exchanged(_, _, _, _, _)).

% Scores in the pool date from before the last rule was set aside, so the best are weighed again.
choose(Pool, Node, Rest) :-
    findall(Fresh, ( member(Stale, Pool), arg(1, Stale, Score), Score > 0, rescored(Stale, Fresh) ),
            Nodes),
    sort(1, @>=, Nodes, [Best|Others]),
    narrowest(Best, Others, Node),
    % A rule that lost much of its evidence may not be the best for what remains. Search again.
    Node = node(Now, _, _, Rule, _),
    member(node(Before, _, _, Same, _), Pool), Same =@= Rule, !,
    Now > Before / 2,
    first(40, [Best|Others], Leading),
    findall(Old, ( member(node(_, _, _, Kept, _), Leading), Kept \=@= Rule,
                   once(( member(Old, Pool), arg(4, Old, Its), Its =@= Kept )) ),
            Rest).

rescored(node(_, _, _, Rule, c(_, Instances)), Node) :-
    scored(Rule, Instances, Node),
    arg(1, Node, Score),
    Score > 0.

% One wide rule can outscore each of two narrow ones that different students hold.
narrowest(Wide, Others, Node) :-
    Wide = node(Score, _, _, Rule, c(_, Instances)),
    predicted(Instances, Codes),
    first(30, Others, Leading),
    member(Narrow, Leading),
    Narrow = node(Own, _, _, _, c(_, Some)),
    predicted(Some, Part),
    Part \== Codes,
    subset(Part, Codes),
    findall(From-Code, ( member(From-Code, Instances), \+ memberchk(Code, Part) ), Remainder),
    scored(Rule, Remainder, node(Remaining, _, _, _, _)),
    Own + Remaining > Score,
    !,
    narrowest(Narrow, Others, Node).
narrowest(Node, _, Node).

set_aside(Node) :-
    Node = node(_, _, _, Rule, c(_, Instances)),
    evidence(Rule, Instances, _, Evidence),
    holders(Evidence, 0.3, Holders),
    predicted(Instances, Codes),
    take(Codes-Holders, Taken),
    assertz(explained(Node, Taken)),
    retractall(weighed(_, _)).

reply(found(Rules, Instances, Taken), [Clauses, Gain, Fire, Slip, Links, Students]) :-
    refitted(found(Rules, Instances, Taken), evidence(fit(Gain, _, _, Fire, Slip), Groups)),
    findall(Clause, ( member(Rule, Rules), clause_numbers(Rule, Clause) ), Clauses),
    findall([[A, R, B]|Origin],
            ( member(From-Code, Instances),
              decode(Code, A, R, B),
              ( From < 0 -> Origin = [] ; decode(From, X, S, Y), Origin = [[X, S, Y]] ) ),
            Links),
    findall([Members, K, C, Ratio],
            ( member(Group, Groups),
              Group = g(Set, _, K, C, _),
              log_ratio(Group, Fire, Slip, Ratio),
              findall(Student, element(Set, Student), Members) ),
            Students).

% Each literal as its name's codes and its arguments, with variables as negative numbers.
clause_numbers(rule(Head, Body, _), Clause) :-
    term_variables(Head-Body, Variables),
    count_down(Variables, -1),
    findall([Codes|Arguments],
            ( member(Literal, [Head|Body]), Literal =.. [Name|Arguments], atom_codes(Name, Codes) ),
            Clause).

count_down([], _).
count_down([Number|Variables], Number) :- Next is Number - 1, count_down(Variables, Next).
