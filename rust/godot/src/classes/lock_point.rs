use std::cell::RefCell;

use godot::classes::notify::Node3DNotification;
use godot::classes::{CanvasItem, IMarker3D, Marker3D};
use godot::prelude::*;
use melee_core::id::{Id, Table};
use rustc_hash::FxHashMap;

use super::receiver::owner_of;
use super::warnings::warnings;
use crate::glue::{Handle, NodeRef, descendants, holds, lineage, look_up};
use crate::world::{Membership, World};

/// Where a [LockOnComponent] aims on a target. A boss can have several.
///
/// Its children are the indicator: in the running game they show only while it is locked on to.
/// With no children, the built-in indicator shows here.
#[derive(GodotClass)]
#[class(tool, init, base = Marker3D)]
pub struct CombatLockPoint {
    /// While off, this point cannot be locked on to. Nor can a target whose points are all off.
    #[export]
    #[init(val = true)]
    pub enabled: bool,
    /// Of one target's points, the highest is taken first.
    #[export(range = (-8.0, 8.0, 1.0, or_greater, or_less))]
    pub priority: i32,

    /// How many locks hold it.
    watchers: u32,
    membership: Membership,
    base: Base<Marker3D>,
}

#[godot_api]
impl CombatLockPoint {
    /// Whether anyone is locked on to this point.
    #[func]
    fn is_locked(&self) -> bool {
        self.watchers > 0
    }
}

impl CombatLockPoint {
    /// Moves one lock between points. It runs scripts, so the caller holds no borrow.
    pub(super) fn hand_over(from: NodeRef<Self>, to: NodeRef<Self>) {
        Self::count_watcher(from, -1);
        Self::count_watcher(to, 1);
        [from, to].into_iter().for_each(Self::show_children);
    }

    pub(super) fn count_watcher(this: NodeRef<Self>, change: i32) {
        if let Some(mut point) = this.get() {
            let mut point = point.bind_mut();
            point.watchers = point.watchers.saturating_add_signed(change);
        }
    }

    /// For a notification, in which the tree is changing and no script could safely free anything.
    pub(super) fn show_children_later(this: NodeRef<Self>) {
        if this.get().is_some_and(|point| Self::has_indicator(&point)) {
            crate::glue::defer(move || Self::show_children(this));
        }
    }

    pub(super) fn has_indicator(this: &Gd<Self>) -> bool {
        this.get_children().iter_shared().any(|child| can_hide(&child))
    }

    fn show_children(this: NodeRef<Self>) {
        let Some(point) = this.get() else { return };
        let children: Vec<NodeRef<Node>> =
            point.get_children().iter_shared().filter(can_hide).map(|child| (&child).into()).collect();
        for child in children {
            if let (Some(point), Some(mut child)) = (this.get(), child.get()) {
                let locked = point.bind().is_locked();
                child.set("visible", &locked.to_variant());
            }
        }
    }
}

/// The ids of those that are enabled, the first to be taken first. `None` if there are none at all.
pub(super) fn in_order(mut points: Vec<Gd<CombatLockPoint>>) -> Option<Vec<Id>> {
    points.sort_by_key(|point| std::cmp::Reverse(point.bind().priority));
    (!points.is_empty()).then(|| points.iter().filter(|point| point.bind().enabled).map(Gd::id).collect())
}

/// The enabled and disabled lock points of one target, which need not be in the tree.
pub(super) fn points_under(target: &Gd<Node3D>, method: &StringName) -> Vec<Gd<CombatLockPoint>> {
    let mut points = descendants::<CombatLockPoint>(target.upcast_ref());
    // A rider's points are not its mount's.
    points.retain(|point| {
        owner_of(None, &point.clone().upcast(), method).is_none_or(|it| it.id() == point.id() || holds(&it, target))
    });
    points
}

/// A world's lock points, under each of their ancestors, so that a search need not walk a level or a model.
#[derive(Default)]
pub struct LockPoints(RefCell<FxHashMap<Id, Table<()>>>);

impl LockPoints {
    fn add(&self, point: &Gd<CombatLockPoint>) {
        lineage(point).for_each(|node| _ = self.0.borrow_mut().entry(node.id()).or_default().insert(point.id(), ()));
    }

    fn remove(&self, point: &Gd<CombatLockPoint>) {
        let mut all = self.0.borrow_mut();
        for id in lineage(point).map(|node| node.id()) {
            if all.get_mut(&id).is_some_and(|points| points.swap_remove(&point.id()).is_some() && points.is_empty()) {
                all.remove(&id);
            }
        }
    }

    /// As [`melee_core::sim::Sights::lock_points`].
    pub fn of(&self, world: &World, target: Id, method: &StringName) -> Option<Vec<Id>> {
        let all = self.0.borrow();
        let under = all.get(&target)?.keys().filter_map(|id| look_up::<CombatLockPoint>(*id));
        in_order(
            under
                .filter(|it| owner_of(Some(world), &it.clone().upcast(), method).map(|it| it.id()) == Some(target))
                .collect(),
        )
    }
}

fn can_hide(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<Node3D>().is_ok() || node.clone().try_cast::<CanvasItem>().is_ok()
}

#[godot_api]
impl IMarker3D for CombatLockPoint {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(&this) {
                    world.part::<LockPoints>().add(&this);
                }
            }
            Node3DNotification::EXIT_TREE => {
                if let Some(world) = self.membership.leave() {
                    world.part::<LockPoints>().remove(&self.to_gd());
                }
            }
            Node3DNotification::POST_ENTER_TREE | Node3DNotification::CHILD_ORDER_CHANGED
                if self.membership.world().is_some() =>
            {
                Self::show_children_later((&self.to_gd()).into());
            }
            _ => {}
        }
    }
}
