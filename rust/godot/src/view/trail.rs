use glam::Vec3;
use godot::classes::node::InternalMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{BoneAttachment3D, Engine, Material, MeshInstance3D};
use godot::prelude::*;
use melee_core::geometry::Pose;
use melee_core::id::{Id, Table};
use melee_core::trace::TrailStroke;
use melee_core::view::{Edge, Ribbon, Rung};

use super::Feel;
use super::displacement::Displacement;
use super::trail_mesh::Style;
use crate::classes::{MeleeWeapon, warnings};
use crate::glue::{Handle, NodeRef, ToGlam, amount, ancestors, drawn_transform};
use crate::world::Membership;

/// Metres by which a wielder is moved at once, as in a shift of the level, for its trail to be left out.
const LEAP: f32 = 1.0;

/// Draws the arc that a weapon sweeps while one of its windows is open.
///
/// Put it under a [MeleeWeapon], or under a fighter to serve all of its weapons. Hide it to switch it off.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CombatTrail {
    /// The trail's colour. Its outer rim is whiter.
    #[export_group(name = "Look")]
    #[export]
    #[init(val = Color::from_rgb(0.42, 0.76, 1.0))]
    color: Color,
    /// How long each part of the trail takes to fade.
    #[export(range = (0.02, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.25)]
    lifetime: f32,
    /// The share of the weapon's length that leaves a trail, from the tip.
    #[export(range = (0.05, 1.0, 0.01))]
    #[init(val = 0.85)]
    width_ratio: f32,
    /// Replaces the built-in material. `UV.x` runs from 0 at the blade to 1 where the trail has faded,
    /// `UV.y` from 0 at the tip to 1 toward the hand, and `COLOR` is [member color].
    #[export]
    material: Option<Gd<Material>>,

    /// Also draws behind the blade during cone and volume windows, from where it is in each frame.
    #[export_group(name = "Windows")]
    #[export]
    all_modes: bool,

    /// By weapon.
    wakes: Table<Wake>,
    canvas: NodeRef<MeshInstance3D>,
    host: Option<Id>,
    membership: Membership,
    base: Base<Node3D>,
}

/// What one weapon leaves behind.
#[derive(Default)]
struct Wake {
    weapon: NodeRef<MeleeWeapon>,
    ribbon: Ribbon,
    ends: Option<[Vec3; 2]>,
    /// How far the drawn wielder was behind the real one at the tick before last, and at the last.
    lag: [Option<Vec3>; 2],
    /// The wielder's, when the ribbon was last drawn.
    displacement: Displacement,
}

#[godot_api]
impl CombatTrail {
    /// Whether any of the trail is left to see.
    #[func]
    fn is_drawing(&self) -> bool {
        !self.wakes.is_empty()
    }

    /// Removes what has been drawn so far.
    #[func]
    fn clear(&mut self) {
        self.wakes.clear();
    }
}

impl CombatTrail {
    fn life(&self) -> f32 {
        amount(self.lifetime).clamp(0.001, 60.0)
    }

    pub(super) fn advance(&mut self, delta: f32) {
        let life = self.life();
        for wake in self.wakes.values_mut() {
            wake.ribbon.advance(delta, life);
            wake.lag = [wake.lag[1], None];
        }
    }

    /// Returns whether it draws this kind of sweep.
    pub(super) fn add(&mut self, weapon: &Gd<MeleeWeapon>, sweep: &TrailStroke, delta: f32) -> bool {
        if sweep.stroke.is_none() && !self.all_modes {
            return false;
        }
        let wake = self.wakes.entry(weapon.id()).or_insert_with(|| {
            let mut wake = Wake { weapon: weapon.into(), ..Wake::default() };
            wake.ribbon.advance(delta, 0.0);
            wake
        });
        let Some(stroke) = &sweep.stroke else {
            wake.ribbon.hold_open();
            return true;
        };
        // Physics interpolation draws a body one tick late, and the trail has to stay with it.
        let late = weapon.bind().holder().in_tree().is_some_and(|body| body.is_physics_interpolated_and_enabled());
        let lag = if late { sweep.travel } else { Vec3::ZERO };
        (wake.ends, wake.lag[1]) = (sweep.ends, Some(lag));
        let keys = stroke.keys().iter().map(|(time, placement)| {
            let shift = wake.lag[0].unwrap_or(lag).lerp(lag, *time);
            let [base, tip] = [Vec3::ZERO, Vec3::Y].map(|end| placement.frame.transform_point3(end) - shift);
            (*time, Edge { base, tip })
        });
        wake.ribbon.trace(&keys.collect::<Vec<_>>());
        true
    }

    /// It may run scripts, so the caller holds no borrow.
    fn redraw(this: NodeRef<Self>) -> Option<()> {
        let mut node = this.in_tree()?;
        let canvas = node.bind().canvas.get();
        let mut canvas = canvas.or_else(|| {
            let made = crate::glue::canvas("Ribbon");
            node.bind_mut().canvas = (&made).into();
            node.add_child_ex(&made).internal(InternalMode::BACK).done();
            this.in_tree()?.bind().canvas.get()
        })?;
        let engine = Engine::singleton();
        let ahead = (node.get_physics_process_delta_time() * engine.get_physics_interpolation_fraction()) as f32;
        let mut trail = node.bind_mut();
        let trails = &trail.membership.world()?.part::<Feel>().trails;
        let style = Style { color: trail.color, life: trail.life(), width: amount(trail.width_ratio).min(1.0) };
        let mut strips = Vec::new();
        trail.wakes.retain(|_, wake| {
            (!wake.ribbon.is_idle())
                .then(|| wake.strips(ahead, style.life))
                .flatten()
                .map(|it| strips.extend(it))
                .is_some()
        });
        super::trail_mesh::draw(&mut canvas, &strips, &style);
        canvas.set_material_override(&trail.material.clone().unwrap_or_else(|| trails.material().upcast()));
        if trail.wakes.is_empty() {
            trails.active.remove(this.id()?);
            trail.base_mut().set_process_internal(false);
        }
        Some(())
    }
}

impl Wake {
    /// `None` if its wielder has leapt.
    fn strips(&mut self, ahead: f32, life: f32) -> Option<Vec<Vec<Rung>>> {
        let Some(node) = self.weapon.get() else { return Some(self.ribbon.strips(ahead, None, life)) };
        let weapon = node.bind();
        if let Some(now) = weapon.holder().in_tree().map(|wielder| Displacement::of(&wielder)) {
            (now.since(&std::mem::replace(&mut self.displacement, now)).length() <= LEAP).then_some(())?;
        }
        let drawn =
            (self.ribbon.follows_blade() && node.is_inside_tree()).then(|| self.drawn(&node, &weapon)).flatten();
        Some(self.ribbon.strips(ahead, drawn, life))
    }

    /// Where the weapon is on the screen.
    fn drawn(&self, node: &Gd<MeleeWeapon>, weapon: &MeleeWeapon) -> Option<Edge> {
        let place = |node: Gd<Node3D>| node.get_global_position().glam();
        let ends = match self.ends {
            Some(ends) => ends.map(|end| Pose::from(node.get_global_transform().glam()).rigid().transform_point3(end)),
            None => [weapon.blade_base.in_tree().unwrap_or_else(|| node.clone().upcast()), weapon.blade_tip.in_tree()?]
                .map(place),
        };
        // The engine's interpolated transforms date from before this frame's pose, so only the rig's is used.
        let rig = ancestors(node).find_map(|above| above.recast::<BoneAttachment3D>()?.get_parent_node_3d());
        let anchor = rig.unwrap_or_else(|| node.clone().upcast());
        let to_screen = drawn_transform(anchor.clone()).glam() * anchor.get_global_transform().glam().inverse();
        let [base, tip] = ends.map(|end| to_screen.transform_point3(end));
        Some(Edge { base, tip })
    }
}

#[godot_api]
impl INode3D for CombatTrail {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(&this) {
                    self.host = world.part::<Feel>().trails.hosts.add(&this);
                }
            }
            Node3DNotification::EXIT_TREE => {
                if let Some((world, host)) = self.membership.leave().zip(self.host) {
                    world.part::<Feel>().trails.hosts.remove(host, self.base().id());
                    world.part::<Feel>().trails.active.remove(self.base().id());
                }
                self.clear();
            }
            Node3DNotification::INTERNAL_PROCESS => {
                // Deferred twice, to come after the skeletons' own deferred updates whatever the tree's order.
                let this = NodeRef::from(&self.to_gd());
                crate::glue::defer(move || crate::glue::defer(move || _ = Self::redraw(this)));
            }
            _ => {}
        }
    }
}
