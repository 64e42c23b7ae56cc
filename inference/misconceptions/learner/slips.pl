/** <module> What the class drew, and how often a mere slip would draw each link.

Links are sorted into kinds by how they differ from the nearest course link. Each kind has its own
slip rate, estimated from the links that no rule has explained.
*/
:- module(slips, [load_class/1, drawn/4, kind/2, passed/2, everyone/1, slip_rate/3, tiers/1,
                  take/2, give_back/1, exposure/1, error_rate/2, mean_odds/2, kind_drawn/2,
                  kind_size/2]).
:- use_module(library(lists)).
:- use_module(bitsets).
:- use_module(course).

% drawn(Code, Students, Count, Standing) holds what is still unexplained.
:- dynamic drawn/4, near/2, passed/2, everyone/1, exposure/1, kind_size/2, kind_drawn/2, tiers/1,
   right_tally/1, totals/2, mean_odds/2.

%!  load_class(+Class)
load_class(class(Students, Right)) :-
    Everyone is (1 << Students) - 1,
    assertz(everyone(Everyone)),
    assertz(passed(-1, Everyone)),
    forall(member(right(A, R, B, Set), Right), ( code(A, R, B, Code), assertz(passed(Code, Set)) )),
    forall(bagof(Set, touching(Right, Concept, Set), Sets),
           ( union_of(Sets, Any), Key is -2 - Concept, assertz(passed(Key, Any)) )),
    findall(Set, member(right(_, _, _, Set), Right), Sets),
    tally_all(Sets, [], Tally, 0, Total),
    assertz(right_tally(Tally-Total)),
    length(Right, Links),
    Exposure is max(Total, 1) / max(Links, 1),
    assertz(exposure(Exposure)),
    forall(( variant(Kind, A, R, B), A \== B, code(A, R, B, Code),
             \+ settled(Code), \+ near(Code, _) ),
           assertz(near(Code, Kind))),
    forall(kind_count(Kind, Count), assertz(kind_size(Kind, Count))).

touching(Right, Concept, Set) :-
    member(right(A, _, B, Set), Right),
    ( Concept = A ; Concept = B ).

tally_all([], Tally, Tally, Total, Total).
tally_all([Set|Sets], Before, Tally, Sum, Total) :-
    tally(Set, Before, After),
    More is Sum + popcount(Set),
    tally_all(Sets, After, Tally, More, Total).

% A link that fits several kinds is of the first.
variant(reversed, B, R, A) :- link(A, R, B).
variant(relabelled, A, R, B) :- link(A, _, B), relation(R).
variant(turned_and_relabelled, B, R, A) :- link(A, _, B), relation(R).
variant(Kind, A, R, B) :-
    member(Move-Target-Source, [sibling(X, Y)-to_sibling-from_sibling,
                                parent(X, Y)-to_parent-from_parent,
                                parent(Y, X)-to_child-from_child,
                                neighbour(X, Y)-to_neighbour-from_neighbour]),
    (   Kind = Target, link(A, R, X), call(Move), B = Y
    ;   Kind = Source, link(X, R, B), call(Move), A = Y
    ).

relation(R) :- size(_, Relations), Last is Relations - 1, between(0, Last, R).

%!  kind(+Code, -Kind)
kind(Code, Kind) :- near(Code, Near), !, Kind = Near.
kind(Code, Kind) :-
    decode(Code, A, R, B),
    (   link(A, R, _) -> ( link(_, R, B) -> Kind = either_end ; Kind = any_target )
    ;   link(_, R, B) -> Kind = any_source
    ;   Kind = stray
    ).

kind_count(Kind, Count) :-
    bagof(Code, near(Code, Kind), Codes),
    length(Codes, Count).
kind_count(Kind, Count) :-
    size(N, _),
    member(Kind-Size, [either_end-(S * T), any_target-(S * (N - T)), any_source-((N - S) * T),
                       stray-((N - S) * (N - T))]),
    findall(Each, ( relation(R), count_of(A, link(A, R, _), S), count_of(B, link(_, R, B), T),
                    Each is Size ),
            Sizes),
    sum_list(Sizes, Count).

count_of(Variable, Goal, Count) :-
    findall(Variable, Goal, Values),
    sort(Values, Set),
    length(Set, Count).

%!  give_back(+Links) and take(+Codes-Students, -Links)
%   Add to, and remove from, the unexplained links. Each is drawn(Code, Students, Standing).
give_back(Links) :-
    forall(member(drawn(Code, Set, Standing), Links),
           (   retract(drawn(Code, Others, _, _))
           ->  store(Code, Set \/ Others, Standing)
           ;   store(Code, Set, Standing)
           )),
    recount.

take(Codes-Students, Taken) :-
    findall(drawn(Code, Theirs, Standing),
            ( member(Code, Codes),
              once(retract(drawn(Code, Set, _, Standing))),
              store(Code, Set /\ \Students, Standing),
              Theirs is Set /\ Students,
              Theirs > 0 ),
            Taken),
    recount.

store(Code, Students, Standing) :-
    Set is Students,
    Count is popcount(Set),
    (   Count > 0 -> assertz(drawn(Code, Set, Count, Standing)) ; true ).

recount :-
    retractall(kind_drawn(_, _)),
    retractall(mean_odds(_, _)),
    retractall(tiers(_)),
    retractall(totals(_, _)),
    findall(Kind-Count, ( drawn(Code, _, Count, Standing), Standing \== credible,
                          kind(Code, Kind) ), Counts),
    forall(kind_size(Kind, _),
           ( findall(Count, member(Kind-Count, Counts), Own),
             sum_list(Own, Sum),
             assertz(kind_drawn(Kind, Sum)),
             slip_rate(Kind, 0-0, Odds),
             assertz(mean_odds(Kind, Odds)) )),
    findall(Set, ( drawn(_, Set, _, Standing), Standing \== credible ), Sets),
    tally_all(Sets, [], Errors, 0, Wrong),
    right_tally(Rights-Right),
    assertz(totals(Wrong, Right)),
    findall(Tier, tier(Errors, Rights, Tier), Tiers),
    assertz(tiers(Tiers)).

% Students whose share of wrong links is alike, with their mean wrong and right counts.
tier(Errors, Rights, tier(Students, MeanWrong, MeanRight)) :-
    everyone(Everyone),
    bagof(Set-Wrong-Right, level(Errors, Rights, Everyone, _Level, Set, Wrong, Right), Groups),
    sum_groups(Groups, 0-0-0, Students-AllWrong-AllRight),
    MeanWrong is AllWrong / popcount(Students),
    MeanRight is AllRight / popcount(Students).

level(Errors, Rights, Everyone, Level, Set, Wrong, Right) :-
    by_count(Errors, Everyone, Wrong, Alike),
    by_count(Rights, Alike, Right, Set),
    Level is round(2 * log((Wrong + 2) / (Right + 4))).

sum_groups([], Sums, Sums).
sum_groups([Set-Wrong-Right|Groups], Set0-Wrong0-Right0, Sums) :-
    Set1 is Set0 \/ Set,
    Wrong1 is Wrong0 + Wrong * popcount(Set),
    Right1 is Right0 + Right * popcount(Set),
    sum_groups(Groups, Set1-Wrong1-Right1, Sums).

%!  error_rate(+Hits, -Odds)
%   Wrong links for each right one in the class, apart from a rule's own.
error_rate(Hits, Odds) :-
    totals(Wrong, Right),
    Odds is (max(Wrong - Hits, 0) + 1) / (Right + 5).

%!  slip_rate(+Kind, +Links-Hits, -Odds)
%   The odds of a slip to one link of the kind, against drawing a course link rightly. A rule's own
%   links are left out, bar two at the kind's mean, which is all there is if the rule covers it.
slip_rate(Kind, Links-Hits, Odds) :-
    kind_size(Kind, Size),
    kind_drawn(Kind, Count),
    exposure(Exposure),
    Mean is (Count + 0.5) / max(Size, 1),
    Odds is (max(Count - Hits, 0) + 0.5 + 2 * Mean) / (max(Size - Links, 0) + 2) / Exposure.
