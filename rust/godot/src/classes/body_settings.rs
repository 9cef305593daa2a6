//! Puts a `CombatCharacterBody` and its settings into its fight.

use std::cell::RefCell;

use godot::classes::AnimationMixer;
use godot::prelude::*;
use melee_core::action::{BodyClips, GaitSpeeds};
use melee_core::movement::{Front, Tuning};
use melee_core::sim::{Body, BodyTuning, DodgeTuning, Intent};

use super::body::CombatCharacterBodyFront;
use super::body::{__godot_CombatCharacterBody_Funcs, CombatCharacterBody};
use super::fighter_models::FighterModels;
use super::inventory::first_weapon;
use super::status::CombatStatus;
use crate::glue::setters;
use crate::glue::{Handle, amount, count, name_of, runs};
use crate::physics::MotionTests;

setters! {
    CombatCharacterBody,
    push:
        front: CombatCharacterBodyFront, auto_move: bool, run_speed: f32, sprint_speed: f32, strafe_speed: f32, acceleration: f32,
        braking: f32, turn_speed: f32, step_offset: f32, push_force: f32, jump_height: f32, gravity_scale: f32,
        air_control: f32, coyote_time: f32, jump_buffer_time: f32, max_fall_speed: f32, attack_speed_scale: f32,
        hit_stop_time: f32, knockback_threshold: f32, knockback_speed: f32, max_tilt_degrees: f32,
        dodge_distance: f32, dodge_duration: f64, dodge_invulnerable_start: f64, dodge_invulnerable_end: f64,
        dodge_stamina_cost: f32, use_root_motion: bool, locomotion_blend_time: f32, action_blend_in_time: f32,
        action_blend_out_time: f32, walk_off_blend_time: f32, detail_distance: f32, detail_focus: bool, detail_off_screen: bool,
        time_scale: f32, sprint_stamina_cost: f32, juggle_decay: f32, dodge_air_count: i64, dodge_perfect_time: f64,
        dodge_perfect_status: Option<Gd<CombatStatus>>;
    push_clips:
        idle_animation: StringName, run_animation: StringName, walk_animation: StringName,
        sprint_animation: StringName, walk_back_animation: StringName, strafe_left_animation: StringName,
        strafe_right_animation: StringName, jump_animation: StringName, fall_animation: StringName,
        landing_animation: StringName, dodge_animation: StringName, guard_animation: StringName,
        guard_hit_animation: StringName, parry_animation: StringName, guard_break_animation: StringName,
        hit_animation: StringName, hit_back_animation: StringName, hit_left_animation: StringName,
        hit_right_animation: StringName, knockback_animation: StringName, knockback_back_animation: StringName,
        recoil_animation: StringName, death_animation: StringName, launch_animation: StringName,
        knockdown_animation: StringName, get_up_animation: StringName,
        clip_speed_run: f32, clip_speed_walk: f32, clip_speed_sprint: f32,
        clip_speed_walk_back: f32, clip_speed_strafe_left: f32, clip_speed_strafe_right: f32;
    push_mixer:
        animation_mixer: Option<Gd<AnimationMixer>>;
}

impl CombatCharacterBody {
    pub fn resolved_front(&self) -> Front {
        Front::of(self.front.0).unwrap_or_default()
    }

    fn tuning(&self) -> BodyTuning {
        BodyTuning {
            front: self.resolved_front(),
            auto_move: self.auto_move,
            movement: Tuning {
                run_speed: amount(self.run_speed),
                sprint_speed: amount(self.sprint_speed),
                strafe_speed: amount(self.strafe_speed),
                acceleration: amount(self.acceleration),
                braking: amount(self.braking),
                air_control: amount(self.air_control).min(1.0),
                turn_rate: amount(self.turn_speed),
                jump_height: amount(self.jump_height),
                coyote_time: amount(self.coyote_time),
                jump_buffer_time: amount(self.jump_buffer_time),
                max_fall_speed: amount(self.max_fall_speed),
            },
            step_offset: amount(self.step_offset).min(100.0),
            push_force: amount(self.push_force),
            gravity_scale: amount(self.gravity_scale),
            attack_speed: amount(self.attack_speed_scale),
            time_scale: amount(self.time_scale),
            sprint_stamina_cost: amount(self.sprint_stamina_cost),
            juggle_decay: amount(self.juggle_decay),
            hit_stop_time: amount(self.hit_stop_time),
            knockback_threshold: self.knockback_threshold,
            knockback_speed: amount(self.knockback_speed),
            max_tilt: amount(self.max_tilt_degrees).min(90.0).to_radians(),
            dodge: DodgeTuning {
                distance: amount(self.dodge_distance),
                duration: self.dodge_duration.max(0.0),
                invulnerable: (self.dodge_invulnerable_start, self.dodge_invulnerable_end),
                stamina_cost: amount(self.dodge_stamina_cost),
                perfect_time: self.dodge_perfect_time,
                air_count: count(self.dodge_air_count),
            },
            uses_root_motion: self.use_root_motion,
            locomotion_blend: amount(self.locomotion_blend_time),
            action_blend_in: amount(self.action_blend_in_time),
            action_blend_out: amount(self.action_blend_out_time),
            walk_off_blend: amount(self.walk_off_blend_time),
            detail_distance: amount(self.detail_distance),
            detail_focus: self.detail_focus,
            always_posed: self.detail_off_screen,
        }
    }

    pub fn clips(&self) -> BodyClips {
        BodyClips {
            idle: name_of(&self.idle_animation),
            run: name_of(&self.run_animation),
            walk: name_of(&self.walk_animation),
            sprint: name_of(&self.sprint_animation),
            walk_back: name_of(&self.walk_back_animation),
            strafe_left: name_of(&self.strafe_left_animation),
            strafe_right: name_of(&self.strafe_right_animation),
            jump: name_of(&self.jump_animation),
            fall: name_of(&self.fall_animation),
            landing: name_of(&self.landing_animation),
            dodge: name_of(&self.dodge_animation),
            guard: name_of(&self.guard_animation),
            guard_hit: name_of(&self.guard_hit_animation),
            parry: name_of(&self.parry_animation),
            guard_break: name_of(&self.guard_break_animation),
            hit: name_of(&self.hit_animation),
            hit_back: name_of(&self.hit_back_animation),
            hit_left: name_of(&self.hit_left_animation),
            hit_right: name_of(&self.hit_right_animation),
            knockback: name_of(&self.knockback_animation),
            knockback_back: name_of(&self.knockback_back_animation),
            recoil: name_of(&self.recoil_animation),
            launch: name_of(&self.launch_animation),
            knockdown: name_of(&self.knockdown_animation),
            get_up: name_of(&self.get_up_animation),
            death: name_of(&self.death_animation),
            speeds: GaitSpeeds {
                run: amount(self.clip_speed_run),
                walk: amount(self.clip_speed_walk),
                sprint: amount(self.clip_speed_sprint),
                walk_back: amount(self.clip_speed_walk_back),
                strafe_left: amount(self.clip_speed_strafe_left),
                strafe_right: amount(self.clip_speed_strafe_right),
            },
        }
    }

    pub(super) fn push(&self) {
        let status = self.dodge_perfect_status.as_ref().map(|it| it.bind().tuning(self.membership.world().as_deref()));
        self.seat.edit(|Body { setup, .. }| {
            (setup.tuning, setup.running, setup.dodge_status) =
                (self.tuning(), runs(&self.base()), status.map(Box::new));
        });
    }

    fn push_clips(&self) {
        if self.seat.is_taken() {
            self.seat.edit(|body| body.setup.clips = Some(self.clips().into()));
        }
    }

    fn push_mixer(&self) {
        self.membership.world().inspect(|world| world.part::<FighterModels>().touch(self.base().id()));
    }

    pub(super) fn enter(&mut self) {
        let this = self.to_gd();
        let Some(world) = self.membership.join(&this) else { return };
        if self.get_weapon().is_none() && !self.unarmed {
            self.order(Intent::Wield(
                first_weapon(&this, self.seat.read(|body| body.put_away)).map(|weapon| weapon.id()),
            ));
        }
        self.push();
        self.seat.join(&world.fight, this.id());
        self.push_clips();
        self.push_mixer();
        world.fight.edit(|sim| sim.local.rearmed.push(this.id()));
        world.part::<RefCell<MotionTests>>().borrow_mut().set_fighter(this.get_rid(), true);
    }

    pub(super) fn leave(&mut self) {
        let Some(world) = self.membership.leave() else { return };
        self.seat.leave();
        self.base_mut().set_velocity(Vector3::ZERO);
        world.part::<RefCell<MotionTests>>().borrow_mut().set_fighter(self.base().get_rid(), false);
        world.part::<FighterModels>().hand_back(self.base().id());
    }
}
