/** <module> Does a rule divide the class into holders and the rest, or are its links mere slips?

A student drew K of the rule's links and passed up C chances to. With slip rate S scaled by how
careless they are elsewhere, their likelihood ratio is (Fire/S)^K * ((1-Fire)/(1-S))^C. Prevalence,
Fire and S are fitted by EM, and the fit is compared with the best that slips alone can do.
Students with equal counts are one group: g(Students, Count, K, C, Carelessness).
*/
:- module(mixture, [fit/3, log_ratio/4, slips_alone/4]).

iterations(6).
% Priors, as a mean and a number of imagined observations.
fire_prior(0.7, 4).
slip_prior_hits(2).

%!  fit(+Groups, +Expected-Most, -Fit)
%   Expected is the slip rate of similar links, and Most the highest that is believable. Fit is
%   fit(LogLikelihood, Surely, Prevalence, Fire, Slip), where Surely is the log-likelihood ratio
%   over slips at the believable rate that fits best.
fit(Groups, Expected-Most, fit(Mixed, Surely, Prevalence, Fire, Slip)) :-
    sums(Groups, 0, Students, 0, Hits, 0, Chances),
    Null is min(Most, Hits / Chances),
    fire_prior(Start, _),
    iterations(Iterations),
    Slip0 is min(Expected, Null),
    Fire0 is max(Start, min(0.95, 4 * Slip0)),
    em(Iterations, Groups, class(Students, Hits, Chances, Expected, Most),
       0.2-Fire0-Slip0, Prevalence-Fire-Slip),
    mixed(Groups, Prevalence, Fire, Slip, 0.0, Mixed),
    slips_alone(Groups, Null, 0.0, AtBest),
    Surely is Mixed - AtBest.

sums([], Students, Students, Hits, Hits, Chances, Chances).
sums([g(_, Count, K, C, Care)|Groups], S0, S, H0, H, N0, N) :-
    S1 is S0 + Count,
    H1 is H0 + Count * K,
    N1 is N0 + Count * (K + C) * Care,
    sums(Groups, S1, S, H1, H, N1, N).

em(0, _, _, Estimates, Estimates) :- !.
em(Left, Groups, Class, Prevalence0-Fire0-Slip0, Estimates) :-
    Odds is log(Prevalence0 / (1 - Prevalence0)),
    expect(Groups, Odds, Fire0, Slip0, held(0, 0, 0, 0), held(Holders, Fired, Tries, Scaled)),
    Class = class(Students, Hits, Chances, Expected, Most),
    fire_prior(Mean, Weight),
    slip_prior_hits(Imagined),
    Prevalence is min(0.999, max(1.0e-4, Holders / Students)),
    Slip is min(Most, (Hits - Fired + Imagined) / (Chances - Scaled + Imagined / Expected)),
    % Holders are those who err far more often than a slip would, not just a little more.
    Fire is min(0.97, max(max(0.15, 4 * Slip), (Fired + Mean * Weight) / (Tries + Weight))),
    Fewer is Left - 1,
    em(Fewer, Groups, Class, Prevalence-Fire-Slip, Estimates).

expect([], _, _, _, Held, Held).
expect([Group|Groups], Odds, Fire, Slip, held(H0, F0, T0, S0), Held) :-
    log_ratio(Group, Fire, Slip, Ratio),
    Group = g(_, Count, K, C, Care),
    Share is Count / (1 + exp(min(50, -Ratio - Odds))),
    H is H0 + Share,
    F is F0 + Share * K,
    T is T0 + Share * (K + C),
    S is S0 + Share * (K + C) * Care,
    expect(Groups, Odds, Fire, Slip, held(H, F, T, S), Held).

log_ratio(g(_, _, K, C, Care), Fire, Slip, Ratio) :-
    Own is min(Slip * Care, min(Fire, 0.9)),
    Ratio is K * log(Fire / Own) + C * log((1 - Fire) / (1 - Own)).

mixed([], _, _, _, Sum, Sum).
mixed([g(_, Count, K, C, Care)|Groups], Prevalence, Fire, Slip, Before, Sum) :-
    Own is min(Slip * Care, min(Fire, 0.9)),
    Holder is log(Prevalence) + K * log(Fire) + C * log(1 - Fire),
    Other is log(1 - Prevalence) + K * log(Own) + C * log(1 - Own),
    After is Before + Count * (max(Holder, Other) + log(1 + exp(-min(50, abs(Holder - Other))))),
    mixed(Groups, Prevalence, Fire, Slip, After, Sum).

slips_alone([], _, Sum, Sum).
slips_alone([g(_, Count, K, C, Care)|Groups], Slip, Before, Sum) :-
    Own is min(Slip * Care, 0.9),
    After is Before + Count * (K * log(Own) + C * log(1 - Own)),
    slips_alone(Groups, Slip, After, Sum).
