"""What docs/internals/art.md promises about the models and clips."""

import unittest
from itertools import pairwise
from pathlib import Path

from .assets import ASSETS
from .clip import FPS, Clip
from .clips import ATTACKS, CLIPS, combo
from .clips.locomotion import GAITS
from .geometry import Vec, Y, clamp
from .skeleton import SIDES, Bones
from .test_library import LibraryTest

# One run shares the solved clips between both sets of tests.
__all__ = ["ArtTest", "LibraryTest"]

BY_NAME = {clip.name: clip for clip in CLIPS}
MANUAL = Path(__file__).resolve().parents[2] / "docs" / "internals" / "art.md"
TARGET = Vec(0, 1.25, 1.2)


def blade_distance(bones: Bones, point: Vec) -> float:
    local = bones["weapon.R"].inverse() @ point
    return (local - Y * clamp(local.y, 0.1, 1)).length()


def gap(first: Bones, second: Bones) -> float:
    """The furthest that any joint, or the blade's tip, lies from its counterpart."""
    joints = (name for name in first if name != "cape_tip")
    tips = first["weapon.R"] @ Y - second["weapon.R"] @ Y
    return max(
        tips.length(), *((first[n].origin - second[n].origin).length() for n in joints)
    )


def every_frame(clip: Clip) -> list[Bones]:
    return [clip.bones_at(frame) for frame in range(clip.frames + 1)]


class ArtTest(unittest.TestCase):
    def test_committed_files_are_current(self) -> None:
        for path, build in ASSETS.items():
            current = path.read_bytes() == build()
            self.assertTrue(current, f"{path} is stale: run python3 -m tools.art")

    def test_strikes_cross_a_chest_high_target(self) -> None:
        for attack in ATTACKS:
            with self.subTest(attack.clip.name):
                start, end = attack.strike
                poses = (attack.clip.bones_at(n / 8) for n in range(start * 8, end * 8))
                self.assertLess(min(blade_distance(b, TARGET) for b in poses), 0.1)

    def test_each_attack_of_the_chain_starts_where_the_last_ended(self) -> None:
        for last, following in pairwise(combo.ATTACKS):
            end = last.clip.bones_at(last.follow_through)
            self.assertLess(gap(end, following.clip.bones_at(0)), 1e-6)

    def test_attacks_recover_to_idle(self) -> None:
        idle = BY_NAME["idle"].bones_at(0)
        for clip in (attack.clip for attack in ATTACKS):
            self.assertLess(gap(clip.bones_at(clip.frames), idle), 1e-6, clip.name)

    def test_planted_feet_match_the_ground_speed(self) -> None:
        for name, gait in GAITS.items():
            with self.subTest(name):
                planted = every_frame(BY_NAME[name])[: int(gait.contact * gait.frames)]
                for before, after in pairwise(b["toe.L"].origin for b in planted):
                    slip = after - before + gait.velocity * (1 / FPS)
                    self.assertLess(slip.length() + abs(after.y), 0.002)

    def test_feet_reach_where_they_are_planted(self) -> None:
        for clip in CLIPS:
            with self.subTest(clip.name):
                for frame, bones in enumerate(every_frame(clip)):
                    pose = clip.pose_at(frame)
                    feet = (
                        (pose.left_foot, pose.left_ankle),
                        (pose.right_foot, pose.right_ankle),
                    )
                    for side, (ball, (heel, _)) in zip(SIDES, feet, strict=True):
                        if ball[1] == 0 and heel >= 0 and not any(pose.tumble):
                            miss = bones[f"toe.{side}"].origin - Vec(*ball)
                            self.assertLess(
                                miss.length(), 0.01, f"{side}, frame {frame}"
                            )

    def test_the_blade_clears_the_floor_and_the_head(self) -> None:
        for clip in CLIPS:
            with self.subTest(clip.name):
                for frame, bones in enumerate(every_frame(clip)):
                    self.assertGreater((bones["weapon.R"] @ Y).y, 0, frame)
                    skull = bones["head"] @ (Y * 0.15)
                    self.assertGreater(blade_distance(bones, skull), 0.19, frame)

    def test_the_manual_gives_the_true_times_and_speeds(self) -> None:
        manual = MANUAL.read_text(encoding="utf-8")
        for attack in ATTACKS:
            frames = (*attack.strike, attack.follow_through, attack.clip.frames)
            times = " | ".join(f"{frame / FPS:.2f}" for frame in frames)
            self.assertIn(f"| `{attack.clip.name}` | {times} |", manual)
        for name, gait in GAITS.items():
            self.assertIn(f"| `{name}` | {gait.velocity.length():.1f} |", manual)
