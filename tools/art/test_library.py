"""What docs/reference/move-library.md promises about the library's clips."""

import unittest
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path

from .clip import FPS
from .geometry import Vec, X, Y, Z
from .library import measures
from .library.arms import DEVIATION, FLEX, TWIST, weapon
from .library.clip import Clip
from .library.locomotion import GAITS
from .library.props import SHIELD
from .library.rig import SIDES, grip_on_bone
from .library.styles import CLIPS, MOVESETS, UNARMED, sword_extras

BY_NAME = {clip.name: clip for clip in CLIPS}
STYLES = (UNARMED, *(moveset.style for moveset in MOVESETS))
ATTACKS = [attack for moveset in MOVESETS for attack in moveset.attacks]
ATTACKS.append(sword_extras.RISING)
MANUAL = Path(__file__).resolve().parents[2] / "docs" / "reference" / "move-library.md"


class LibraryTest(unittest.TestCase):
    def check(
        self,
        measure: Callable[[Clip], Iterable[measures.Finding]],
        limit: float,
        clips: Iterable[Clip] = CLIPS,
    ) -> None:
        for clip in clips:
            with self.subTest(clip.name):
                worst, frame, what = max(measure(clip), default=(0, 0, ""))
                self.assertLess(worst, limit, f"{what}, frame {frame}")

    def test_planted_feet_do_not_slide(self) -> None:
        speeds = {
            style.clip_name(name): gait.velocity
            for style in STYLES
            for name, gait in GAITS.items()
        }
        attacks = {attack.clip.name: attack for attack in ATTACKS}

        def slips(clip: Clip) -> Iterable[measures.Finding]:
            if attack := attacks.get(clip.name):
                return measures.slips(clip, lambda frame: Z * attack.travelled(frame))
            speed = speeds.get(clip.name, Vec())
            return measures.slips(clip, lambda frame: speed * (frame / FPS))

        # A roll leaves and meets the floor at speed.
        self.check(slips, 0.1, (c for c in CLIPS if not c.name.endswith("dodge")))

    def test_wrists_stay_in_a_human_range(self) -> None:
        for clip in CLIPS:
            columns = zip(*measures.wrists(clip), strict=True)
            for angles, (low, high) in zip(
                columns, (TWIST, FLEX, DEVIATION), strict=True
            ):
                self.assertTrue(
                    low - 1 < min(angles) <= max(angles) < high + 1, clip.name
                )

    def test_elbows_and_knees_are_hinges_that_bend_one_way(self) -> None:
        self.check(measures.hinge_errors, 0.001)

    def test_both_hands_are_on_a_two_handed_grip(self) -> None:
        self.check(measures.grip_gaps, 0.012)

    def test_nothing_is_under_the_floor(self) -> None:
        self.check(measures.under_floor, 0.015)

    def test_weapons_and_forearms_clear_the_body(self) -> None:
        self.check(measures.weapon_in_body, 0.005)
        self.check(measures.arms_in_body, 0.005)
        self.check(measures.blade_in_shield, 0.005)

    def test_nothing_pops(self) -> None:
        self.check(measures.jolts, 40)
        self.check(measures.bumps, 0.06)

    def test_loops_close(self) -> None:
        for clip in (clip for clip in CLIPS if clip.loops):
            end = clip.bones_at(clip.length - 0.001)
            self.assertLess(measures.gap(end, clip.frames[0]), 0.003, clip.name)

    def test_clips_that_follow_each_other_meet(self) -> None:
        for style in STYLES:
            for last, following in (
                ("jump", "fall"),
                ("knockdown", "get_up"),
                ("get_up", "idle"),
            ):
                a, b = (BY_NAME[style.clip_name(name)] for name in (last, following))
                self.assertLess(
                    measures.gap(a.frames[a.length], b.frames[0]), 0.003, a.name
                )
        for attack in ATTACKS:
            clip, idle = attack.clip, BY_NAME[attack.style.clip_name("idle")]
            self.assertLess(
                measures.gap(clip.frames[clip.length], idle.frames[0]), 0.003, clip.name
            )
            if attack.after:
                end = attack.after.clip.frames[attack.after.follow_through]
                self.assertLess(measures.gap(end, clip.frames[0]), 0.003, clip.name)

    def test_the_edge_or_the_point_leads_a_strike(self) -> None:
        for attack in ATTACKS:
            side = attack.limb.removesuffix("Hand")
            prop = attack.style.props.get(side)
            if not prop or not prop.model or prop is SHIELD or prop.name == "spear":
                continue
            held = [weapon(attack.clip.frames[f], side) for f in range(*attack.strike)]
            moves = [
                before.rotation.inverse() @ (after @ prop.tip - before @ prop.tip)
                for before, after in pairwise(held)
            ]
            fastest = max(moves, key=Vec.length).unit()
            self.assertLess(abs(fastest.x), 0.4, attack.clip.name)

    def test_the_manual_gives_the_true_figures(self) -> None:
        manual = MANUAL.read_text(encoding="utf-8")
        for name, gait in GAITS.items():
            self.assertIn(f"| `{name}` | {gait.velocity.length():.1f} |", manual)
        for side in SIDES:
            grip = grip_on_bone(side)
            vectors = (grip.origin, *(grip.rotation @ axis for axis in (X, Y, Z)))
            cells = (
                ", ".join(f"{round(n, 3) + 0.0:g}" for n in v.parts()) for v in vectors
            )
            self.assertIn(f"| `{side}Hand` | {' | '.join(cells)} |", manual)
