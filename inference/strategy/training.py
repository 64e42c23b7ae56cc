"""Gradient descent in rounds. A round depends only on the seed and on the state before it."""

import math

import numpy as np
import torch
from torch import Tensor

from inference.progress import Progress
from inference.strategy.batches import Batch, Resident, by_length
from inference.strategy.evidence import CHANNELS, FEATURES, MATCHES
from inference.strategy.memory import BEGIN, KINDS, STUDENT, Floats
from inference.strategy.neighbours import EARLIER, GROUPS, NEAR
from inference.strategy.network import Network
from inference.strategy.samplers import Sampler
from inference.strategy.settings import Settings
from inference.strategy.situations import FIRST_MASTERY_TRAIT

ROUNDS = 20
WARM_UP = 0.03
# An object with n students (or a student with n problems) is hidden with the chance
# HIDE + RARE / n, so the network learns to do without it and can't recall a rare one's answer.
HIDE, RARE = 0.3, 1.0
NEW_STUDENT = 0.04
# Whole strategies are predicted without the student's earlier views of the problem.
UNAIDED = 0.6


class Trainer:
    def __init__(
        self,
        network: Network,
        data: Resident,
        sampler: Sampler,
        support: Floats,
        settings: Settings,
        steps: int,
    ) -> None:
        self.network, self.data, self.sampler, self.settings = network, data, sampler, settings
        device = data.device
        self._tokens = settings.batch_tokens * device.width
        self._views = math.ceil(steps * settings.batch_tokens / ROUNDS / data.cases.lengths.mean())
        self._rate = settings.rate * math.sqrt(device.width)
        self._hiding = device.put(HIDE + RARE / np.maximum(support, 1))
        group = np.arange(FEATURES) // MATCHES
        self._own = device.put((group >= NEAR) & (group < EARLIER))
        self._earlier = device.put((group >= EARLIER) & (group < GROUPS))
        self.optimiser = torch.optim.AdamW(
            network.parameters(), betas=(0.9, 0.98), weight_decay=0.1, fused=True
        )
        self.scaler = torch.amp.GradScaler(device.kind, enabled=device.half == torch.float16)

    def train_round(self, number: int, weights: Floats, progress: Progress) -> None:
        """`weights` scales each view's loss."""
        random = np.random.default_rng([self.settings.seed, number])
        torch.manual_seed(int(random.integers(2**62)))
        data, lengths = self.data, self.data.cases.lengths
        picks = self.sampler.draw(self._views, random)
        cuts = by_length(lengths[picks], self._tokens)
        plan = [picks[cuts[at]] for at in random.permutation(len(cuts))]
        scales, losses = data.device.put(weights), []
        self.network.train()
        # Vanishing gradients reach subnormal numbers, which a CPU handles many times slower.
        torch.set_flush_denormal(True)
        for step, batch in enumerate(data.batches(plan)):
            progress(step / len(plan), "Training the LSTM")
            done = (number + (step + 0.5) / len(plan)) / ROUNDS
            self.optimiser.param_groups[0]["lr"] = self._rate * min(done / WARM_UP, 1 - done)
            loss = self._losses(batch)
            self.optimiser.zero_grad()
            # A fixed divisor gives every KC the same say, whatever batch it falls in.
            total = self.scaler.scale((loss * scales[batch.rows]).sum() / self._tokens)
            total.backward()  # type: ignore[no-untyped-call]
            self.scaler.step(self.optimiser)
            self.scaler.update()
            losses.append(loss.detach())
        torch.set_flush_denormal(False)
        trained = np.concatenate(plan)
        self.sampler.observe(trained, torch.cat(losses).cpu().numpy() / lengths[trained])

    def _losses(self, batch: Batch) -> Tensor:
        data, objects = self.data, self.data.objects[batch.rows]
        chance = torch.rand(len(objects), len(KINDS) + 2, device=objects.device)
        hidden = chance[:, :-2] < self._hiding[objects]
        # Now and then the student is made a stranger, as a new student will be.
        stranger = chance[:, -1] < NEW_STUDENT
        hidden[:, STUDENT] |= stranger
        unaided = chance[:, -2] < UNAIDED
        mask = ~(stranger[:, None] & self._own | unaided[:, None] & self._earlier)[:, None]
        candidates, features, totals = batch.evidence
        evidence = candidates, features * mask[:, None], totals * mask[..., :CHANNELS]
        traits = data.traits[batch.rows]
        traits[:, FIRST_MASTERY_TRAIT:] *= ~stranger[:, None]
        with data.device.precision():
            context = self.network.context(objects * ~hidden, traits)
            logits, _ = self.network(context, batch.tokens, evidence)
        targets = batch.targets.expand(logits.shape[:3])
        losses = torch.nn.functional.cross_entropy(
            logits.flatten(0, 2), targets.flatten(), ignore_index=BEGIN, reduction="none"
        )
        return losses.view(targets.shape).sum((0, 2))
