use godot::classes::notify::Node3DNotification;
use godot::classes::{CanvasItem, IMarker3D, Marker3D};
use godot::prelude::*;

use crate::authoring;
use crate::support::NodeRef;
use crate::world::Membership;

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
            crate::support::defer(move || Self::show_children(this));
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

fn can_hide(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<Node3D>().is_ok() || node.clone().try_cast::<CanvasItem>().is_ok()
}

#[godot_api]
impl IMarker3D for CombatLockPoint {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        authoring::warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(this.upcast_ref()) {
                    world.targeting.points.add(&this);
                }
            }
            Node3DNotification::EXIT_TREE => {
                if let Some(world) = self.membership.leave() {
                    world.targeting.points.remove(&self.to_gd());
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
