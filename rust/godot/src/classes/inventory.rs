//! The weapons that a body carries: which is in hand, and picking up and dropping them.

use std::cell::RefCell;

use crate::glue::report;
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::sim::Intent;

use super::body::CombatCharacterBody;
use super::fighter_models::FighterModels;
use super::sheath::show_carried;
use super::weapon::MeleeWeapon;
use super::weapon_index::WeaponIndex;
use crate::glue::{Handle, NodeRef, ToGlam, argument, descendants, emit, holds, local_under, look_up};
use crate::world::World;

/// Brings the weapons' state in line with the body's `weapon`. It runs scripts.
pub fn sort_weapons(world: &World, body: Gd<CombatCharacterBody>, is_restored: bool) {
    let (id, (wanted, put_away)) = (body.id(), body.bind().seat.read(|body| (body.wanted_weapon, body.put_away)));
    let carried = world.part::<RefCell<WeaponIndex>>().borrow().held_by(id).to_vec();
    let (known, previous) = world.part::<FighterModels>().of(id).inventory.borrow().clone();
    let weapons: Vec<Gd<MeleeWeapon>> = carried.iter().copied().filter_map(look_up).collect();
    // A fighter that had no weapon to choose from takes the first that it gets. One that put its own away does not.
    let is_new = |weapon: &Gd<MeleeWeapon>| weapon.bind().moveset.is_none() || !known.contains(&weapon.id());
    let is_first = known.is_empty() && body.bind().unarmed && !weapons.is_empty();
    let (was_bare, lost) = (!is_first && weapons.iter().all(is_new), wanted.is_some_and(|it| !carried.contains(&it)));
    let current = wanted
        .filter(|_| !lost)
        .and_then(look_up)
        .or_else(|| (lost || was_bare).then(|| first_weapon(&body, put_away))?);
    let chosen = current.as_ref().map(Gd::id);
    // What has gone to another body is that one's to stow.
    let is_loose = |weapon: Gd<MeleeWeapon>| !weapon.bind().is_carried() || weapon.bind().body().is_none();
    let gone = known
        .iter()
        .filter(|old| !carried.contains(old) && look_up(**old).is_some_and(is_loose))
        .map(|old| (*old, false));
    let stowed: Vec<_> = gone.chain(weapons.iter().map(|it| (it.id(), !is_held(it, current.as_ref())))).collect();
    let mut shown: Vec<_> = stowed.iter().map(|(it, stowed)| (*it, !stowed && carried.contains(it))).collect();
    // Two weapons may share an off-hand item.
    shown.sort_by_key(|it| it.1);
    let drawn = weapons.iter().find(|it| it.bind().moveset.is_some() && it.bind().handling().is_some()).map(Gd::id);
    world.part::<FighterModels>().of(id).inventory.replace((carried, chosen));
    body.bind().seat.edit(|body| body.setup.first_sheathed = drawn);
    world.fight.edit(|sim| sim.fighter(id).wield(chosen));
    stowed.into_iter().for_each(|(weapon, stowed)| set_stowed(NodeRef::of(weapon), stowed));
    shown.into_iter().for_each(|(weapon, in_hand)| _ = show_carried(NodeRef::of(id), NodeRef::of(weapon), in_hand));
    if chosen != previous && !is_restored {
        emit(id, "weapon_changed", &[argument(previous), argument(chosen)]);
    }
}

/// Beside the current weapon, a fighter uses those on its other limbs that have no other moves: an
/// off-hand blade, fists and feet.
pub fn is_held(weapon: &Gd<MeleeWeapon>, current: Option<&Gd<MeleeWeapon>>) -> bool {
    if Some(weapon) == current {
        return true;
    }
    let moveset = weapon.bind().moveset.clone();
    let Some(current) = current else { return moveset.is_none() };
    weapon.get_parent() != current.get_parent() && (moveset.is_none() || moveset == current.bind().moveset)
}

pub(super) fn set_stowed(weapon: NodeRef<MeleeWeapon>, stowed: bool) {
    let Some(mut weapon) = weapon.get() else { return };
    if weapon.bind_mut().stow(stowed) {
        weapon.set_visible(!stowed);
    }
}

/// The weapons that can be the current one, in the order of the tree.
pub(super) fn choices(body: &Gd<CombatCharacterBody>) -> Vec<Gd<MeleeWeapon>> {
    let mut weapons = descendants::<MeleeWeapon>(body.upcast_ref());
    weapons.retain(|weapon| {
        let weapon = weapon.bind();
        let is_own = |wielder: Gd<Node3D>| wielder.id() == body.id() && weapon.would_be_carried_by(&wielder);
        weapon.moveset.is_some() && weapon.find_wielder().is_some_and(is_own)
    });
    weapons
}

/// The one that a fighter takes in hand by itself. It leaves one in its sheath.
pub fn first_weapon(body: &Gd<CombatCharacterBody>, put_away: Option<Id>) -> Option<Gd<MeleeWeapon>> {
    let is_sheathed = |it: &Gd<MeleeWeapon>| {
        it.bind().handling().is_some() && (it.bind().starts_sheathed || Some(it.id()) == put_away)
    };
    choices(body).into_iter().find(|it| !is_sheathed(it))
}

#[godot_api(secondary)]
impl CombatCharacterBody {
    /// The weapons with a moveset that the fighter carries, in hand or not.
    #[func(gd_self)]
    fn get_weapons(this: Gd<Self>) -> Array<Gd<MeleeWeapon>> {
        choices(&this).into_iter().collect()
    }

    /// Switches to the next weapon that the fighter carries. It ends an attack, unless there is a
    /// [member MeleeWeapon.sheathe_animation] or a [member MeleeWeapon.draw_animation] to play, which waits for it.
    #[func(gd_self)]
    pub(super) fn next_weapon(this: Gd<Self>) {
        let (weapons, current) = (choices(&this), this.bind().get_weapon());
        let start = weapons.iter().position(|weapon| Some(weapon) == current.as_ref()).map_or(0, |index| index + 1);
        let next =
            weapons.iter().cycle().skip(start).take(weapons.len()).find(|weapon| !is_held(weapon, current.as_ref()));
        if let Some(next) = next {
            this.bind().order(Intent::Draw(Some(next.id())));
        }
    }

    /// Moves a weapon from wherever it is into [member weapon_socket], and takes it in hand if
    /// `equip` is on. Returns whether it could.
    #[func(gd_self)]
    fn pick_up(mut this: Gd<Self>, weapon: Option<Gd<MeleeWeapon>>, #[opt(default = true)] equip: bool) -> bool {
        if this.bind().membership.is_client() {
            return false;
        }
        let socket = this.bind().weapon_socket.get().or_else(|| choices(&this).first()?.get_parent()?.try_cast().ok());
        let (Some(weapon), Some(socket)) = (weapon, socket) else {
            report(
                this.upcast_ref(),
                "pick_up() needs a weapon and a hand. Pass a MeleeWeapon, and set weapon_socket to a node on the hand.",
            );
            return false;
        };
        if holds(&weapon, &socket) {
            report(
                this.upcast_ref(),
                "pick_up() was given a weapon that carries this fighter's hand. Pass another weapon.",
            );
            return false;
        }
        this.bind_mut().weapon_socket = (&socket).into();
        let (body, handle) = (NodeRef::from(&this), NodeRef::from(&weapon));
        let moved = carry(weapon, socket.upcast(), None);
        if let Some(body) = body.get().filter(|_| moved && equip) {
            body.bind().order(Intent::Wield(handle.id()));
        }
        moved
    }

    /// Leaves the current weapon in the fighter's parent, where it was, and returns it. The next
    /// weapon that the fighter carries takes its place.
    #[func(gd_self)]
    fn drop_weapon(mut this: Gd<Self>) -> Option<Gd<MeleeWeapon>> {
        let weapon = this.bind().get_weapon().filter(|it| it.is_inside_tree() && !this.bind().membership.is_client());
        let (weapon, ground) = (weapon?, this.get_parent()?);
        if this.bind().weapon_socket.get().is_none() {
            this.bind_mut().weapon_socket = weapon.get_parent().and_then(|socket| socket.try_cast().ok()).into();
        }
        let (handle, place) = (NodeRef::from(&weapon), weapon.get_global_transform());
        carry(weapon, ground, Some(place));
        handle.get()
    }
}

/// Gives a weapon a new parent, at a place in the world or else in its grip. Each step may run
/// scripts, which may free either.
pub fn carry(mut weapon: Gd<MeleeWeapon>, parent: Gd<Node>, place: Option<Transform3D>) -> bool {
    let (handle, parent) = (NodeRef::from(&weapon), NodeRef::from(&parent));
    let is_loose = weapon.is_inside_tree() && weapon.bind().body().is_none();
    let from = (
        weapon.get_parent().unwrap_or(weapon.clone().upcast()).id(),
        is_loose.then(|| weapon.get_global_transform().glam()),
    );
    weapon.bind_mut().wielder = NodeRef::default();
    // Those that belong to a scene round the weapon are saved with the one that it goes to.
    let is_outside = |owner: Gd<Node>| !holds(&weapon, &owner);
    let parts =
        descendants::<Node>(weapon.upcast_ref()).into_iter().filter(|part| part.get_owner().is_some_and(is_outside));
    let owned = |part: Gd<Node>| Some((NodeRef::from(&part), NodeRef::from(&part.get_owner()?)));
    let saved: Vec<_> = parts.chain([weapon.clone().upcast()]).filter_map(owned).collect();
    if let Some(mut old) = weapon.get_parent() {
        old.remove_child(&weapon);
    }
    let (Some(mut weapon), Some(mut parent)) =
        (handle.get().filter(|weapon| weapon.get_parent().is_none()), parent.get())
    else {
        return false;
    };
    let grip = weapon.bind().grip_transform;
    let transform = place.map_or(Some(grip).filter(Transform3D::is_finite), |place| local_under(&parent, place));
    saved.iter().filter_map(|it| it.0.get()).for_each(|mut part| part.set_owner(Gd::null_arg()));
    weapon.set_as_top_level(false);
    weapon.set_transform(transform.unwrap_or_default());
    let scene = NodeRef::from(
        &parent.get_owner().filter(|_| parent.get_scene_file_path().is_empty()).unwrap_or(parent.clone()),
    );
    parent.add_child_ex(&weapon).force_readable_name(true).done();
    // What a scene saved stays in that scene, or else goes to the one that it is put into.
    for (mut part, owner) in saved.iter().filter_map(|it| Some((it.0.get()?, it.1))) {
        let owner = [owner, scene].iter().filter_map(NodeRef::get).find(|owner| owner.is_ancestor_of(&part));
        owner.inspect(|owner| part.set_owner(owner));
    }
    set_stowed(handle, false);
    if let Some((weapon, world)) = handle.get().and_then(|it| Some((it.id(), it.bind().membership.world()?))) {
        let place = place.map(|it| it.glam());
        world.fight.edit(|sim| sim.note_carried(weapon, from, (parent.id(), place), world.arena().host));
    }
    true
}
