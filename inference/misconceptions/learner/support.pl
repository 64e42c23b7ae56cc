/** <module> The evidence for a rule, student by student.

A rule is reduced to its instances: sorted pairs Origin-Link of codes, where Link is a link that it
predicts and Origin is what that link rewrites.
*/
:- module(support, [instances/2, predicted/2, origins/2, hits/3, weigh/3, holders/3]).
:- use_module(library(lists)).
:- use_module(bitsets).
:- use_module(bottom).
:- use_module(course).
:- use_module(mixture).
:- use_module(slips).

% No slip is as common as this, and carelessness is judged as if after this many ordinary errors.
highest_slip(0.3).
ordinary_errors(6).
seldom(0.35).
% A rule that predicts this many links for each of the course's says too little to be of use.
widest_rule(5).

%!  instances(+Rule, -Instances) is semidet.
instances(Rule, Instances) :-
    Rule = rule(believes(A, R, B), Body, _),
    origin(Rule, Locate, Origin),
    conjunction(Body, Goal),
    predicate_property(link(_, _, _), number_of_clauses(Links)),
    widest_rule(PerLink),
    Most is PerLink * Links + 100,
    once(findnsols(Most, From-Code,
                   ( Goal, A \== B, code(A, R, B, Code), \+ settled(Code), Locate,
                     origin_code(Origin, From) ),
                   Found)),
    \+ length(Found, Most),
    sort(Found, Instances).

origin_code(link(A, R, B), Code) :- code(A, R, B, Code).
origin_code(anyone, -1).
origin_code(at(Concept), Code) :- Code is -2 - Concept.

predicted(Instances, Codes) :- sort(2, @<, Instances, Distinct), seconds(Distinct, Codes).

seconds([], []).
seconds([_-Code|Pairs], [Code|Codes]) :- seconds(Pairs, Codes).

origins(Instances, Codes) :- findall(Code, member(Code-_, Instances), All), sort(All, Codes).

%!  hits(+Codes, -Tally, -Hits)
%   Hits is hits(All, Credible, Top): how often the links were drawn, how much of that is on links
%   that may be true, and the most on one link that the course is silent about.
hits(Codes, Tally, Hits) :- hits(Codes, [], Tally, 0, 0, 0, Hits).

hits([], Tally, Tally, All, Credible, Top, hits(All, Credible, Top)).
hits([Code|Codes], Before, Tally, All0, Credible0, Top0, Hits) :-
    (   drawn(Code, Set, Count, Standing)
    ->  tally(Set, Before, After),
        All is All0 + Count,
        (   Standing == credible -> Credible is Credible0 + Count ; Credible = Credible0 ),
        (   Standing == open -> Top is max(Top0, Count) ; Top = Top0 ),
        hits(Codes, After, Tally, All, Credible, Top, Hits)
    ;   hits(Codes, Before, Tally, All0, Credible0, Top0, Hits)
    ).

%!  weigh(+Instances, +Generic, -Evidence)
%   Evidence is evidence(fit(Gain, Surely, Prevalence, Fire, Slip), Groups), where Gain is the
%   log-likelihood ratio over slips at their mean rate. Generic is true if the rule names no concept
%   or topic.
weigh(Instances, Generic, evidence(Fit, Groups)) :-
    predicted(Instances, Codes),
    hits(Codes, Wrong, hits(Hits, Credible, Top)),
    Hits > 0,
    passes(Instances, [], Right, 0, Origins),
    error_rate(Hits - Credible, Errors),
    findall(Group, group(Wrong, Right, Errors, Group), Groups),
    expected_slip(Instances, Codes, Origins, Mean, Expected),
    % Slips may favour some links of a kind. The more links a rule has, the better a slip that is
    % common to all shows itself by being evenly spread, so the more leeway it can be given.
    Leeway is min(5, 1.5 + Origins / 2),
    (   Generic == true, Origins >= 8 -> Floor is Errors / (1 + Errors) / 2 ; Floor = 0 ),
    % Links that the course may simply lack count only if the same students draw them together.
    (   2 * Top > Hits - Credible -> Granted is Credible + Top ; Granted = Credible ),
    findall(N, ( member(g(_, Count, K, C, Care), Groups), N is Count * (K + C) * Care ), Ns),
    sum_list(Ns, Chances),
    highest_slip(Highest),
    Most is min(Highest, max(Leeway * Expected, Floor)) + Granted / Chances,
    Usual is min(Highest, Expected) + Granted / Chances / 2,
    fit(Groups, Usual-Most, Even),
    Even = fit(Mixed, Best, Prevalence, Fire, Slip),
    holders(evidence(Even, Groups), 0.5, Holders),
    by_link(Codes, Holders, sums(0, 0, 0, 0, 0), sums(Links, Odds, Held, LogOdds, Shared)),
    % The fit took a slip to be as likely on one of the rule's links as on another. A holder's link
    % counts for more where slips are rare, and for less where they are common.
    Rarity is Held * log(Odds / Links) - LogOdds,
    Common is min(Highest, Mean) + min(Credible, Shared / (1 - Prevalence)) / Chances,
    slips_alone(Groups, Common, 0.0, Plain),
    Gain is Mixed - Plain + Rarity,
    % A rule that its holders seldom follow must be one that the others follow less still.
    seldom(Seldom),
    (   Fire < Seldom
    ->  Level is Hits / Chances,
        slips_alone(Groups, Level, 0.0, Evenly),
        Surely is Mixed - Evenly + min(0, Rarity)
    ;   Surely is Best + min(0, Rarity)
    ),
    Fit = fit(Gain, Surely, Prevalence, Fire, Slip).

% Shared counts the credible links that non-holders drew.
by_link([], _, Sums, Sums).
by_link([Code|Codes], Holders, sums(Links0, Odds0, Held0, LogOdds0, Shared0), Sums) :-
    kind(Code, Kind),
    mean_odds(Kind, Own),
    (   drawn(Code, Set, All, Standing) -> Count is popcount(Set /\ Holders) ; Count = 0 ),
    (   Standing == credible -> Shared is Shared0 + All - Count ; Shared = Shared0 ),
    Links is Links0 + 1,
    Odds is Odds0 + Own,
    Held is Held0 + Count,
    LogOdds is LogOdds0 + Count * log(Own),
    by_link(Codes, Holders, sums(Links, Odds, Held, LogOdds, Shared), Sums).

% A chance is passed up by drawing the origin rightly and none of the rule's links for it. Someone
% who draws the right link too, or after feedback, has not passed it up.
passes([], Tally, Tally, Origins, Origins).
passes([Origin-Code|Instances], Before, Tally, Count, Origins) :-
    (   passed(Origin, Right) -> true ; Right = 0 ),
    without_drawers([Origin-Code|Instances], Origin, Right, Set, Rest),
    tally(Set, Before, After),
    More is Count + 1,
    passes(Rest, After, Tally, More, Origins).

without_drawers([Origin-Code|Instances], Origin, Before, Set, Rest) :-
    !,
    (   drawn(Code, Drawers, _, _) -> After is Before /\ \Drawers ; After = Before ),
    without_drawers(Instances, Origin, After, Set, Rest).
without_drawers(Rest, _, Set, Set, Rest).

group(Wrong, Right, Errors, g(Set, Count, K, C, Care)) :-
    tiers(Tiers),
    ordinary_errors(Prior),
    member(tier(Students, MeanWrong, MeanRight), Tiers),
    by_count(Wrong, Students, K, Alike),
    Care is (max(MeanWrong - K, 0) + Prior) / (Errors * MeanRight + Prior),
    by_count(Right, Alike, C, Set),
    K + C > 0,
    Count is popcount(Set).

expected_slip(Instances, Codes, Origins, Mean, Slip) :-
    findall(Kind-Count,
            ( member(Code, Codes),
              kind(Code, Kind),
              ( drawn(Code, _, Count, Standing), Standing \== credible -> true ; Count = 0 ) ),
            Pairs),
    keysort(Pairs, Sorted),
    sum_odds(Sorted, 0-0, All-Others),
    (   Instances = [-1-_|_]
    ->  exposure(Exposure), everyone(Everyone), Chances is popcount(Everyone) / Exposure
    ;   Chances = Origins
    ),
    Mean is All / (Chances + All),
    Slip is Others / (Chances + Others).

sum_odds([], Sum, Sum).
sum_odds([Kind-Count|Pairs], All0-Others0, Sum) :-
    run(Pairs, Kind, 1, Links, Count, Hits, Rest),
    slip_rate(Kind, Links-Hits, Odds),
    mean_odds(Kind, Mean),
    All is All0 + Links * Mean,
    Others is Others0 + Links * Odds,
    sum_odds(Rest, All-Others, Sum).

run([Kind-Count|Pairs], Kind, Links0, Links, Hits0, Hits, Rest) :-
    !,
    Links1 is Links0 + 1,
    Hits1 is Hits0 + Count,
    run(Pairs, Kind, Links1, Links, Hits1, Hits, Rest).
run(Rest, _, Links, Links, Hits, Hits, Rest).

%!  holders(+Evidence, +Least, -Students)
%   Those who drew one of the rule's links and hold it with at least this probability.
holders(evidence(fit(_, _, Prevalence, Fire, Slip), Groups), Least, Students) :-
    findall(Set,
            ( member(Group, Groups),
              Group = g(Set, _, K, _, _),
              K > 0,
              log_ratio(Group, Fire, Slip, Ratio),
              Ratio + log(Prevalence / (1 - Prevalence)) > log(Least / (1 - Least)) ),
            Sets),
    sum_list(Sets, Students).
