use godot::classes::AudioStream;
use godot::prelude::*;

/// What a [CombatFeedback] plays for one outcome.
///
/// A new one is the same as that outcome's built-in effect. Change only the parts that should differ.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatEffect {
    /// While off, no sound plays.
    #[export_group(name = "Sound")]
    #[export]
    #[init(val = true)]
    pub sound_enabled: bool,
    /// Replaces the built-in sound.
    #[export]
    pub sound: Option<Gd<AudioStream>>,
    /// Makes the sound louder or quieter.
    #[export(range = (-40.0, 12.0, 0.5, suffix = "dB"))]
    pub volume_db: f32,
    /// Multiplies the sound's pitch and speed. Lower is heavier.
    #[export(range = (0.25, 4.0, 0.01))]
    #[init(val = 1.0)]
    pub pitch_scale: f32,
    /// The share by which the pitch strays from one time to the next.
    #[export(range = (0.0, 0.5, 0.01))]
    #[init(val = 0.08)]
    pub pitch_variation: f32,

    /// While off, there are no particles.
    #[export_group(name = "Particles")]
    #[export]
    #[init(val = true)]
    pub particles_enabled: bool,
    /// A 3D scene that replaces the built-in sparks. It is added at the contact with +Y out of the
    /// surface, and the particle nodes in it are started.
    #[export]
    pub particles: Option<Gd<PackedScene>>,
    /// How long that scene lives.
    #[export(range = (0.1, 10.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    pub particles_lifetime: f32,
    /// Multiplies the size and reach of the built-in sparks.
    #[export(range = (0.1, 4.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub particles_scale: f32,
    /// The colour of the built-in sparks. Its alpha says how far it replaces the outcome's own.
    #[export]
    #[init(val = Color::TRANSPARENT_WHITE)]
    pub particles_color: Color,

    /// While off, there is no star at the contact.
    #[export_group(name = "Flash")]
    #[export]
    #[init(val = true)]
    pub flash_enabled: bool,
    /// Multiplies the star's size.
    #[export(range = (0.1, 4.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub flash_scale: f32,
    /// The star's colour. Its alpha says how far it replaces the outcome's own.
    #[export]
    #[init(val = Color::TRANSPARENT_WHITE)]
    pub flash_color: Color,
    /// Whether a target that is hurt, or whose guard breaks, lights up for a moment.
    #[export]
    #[init(val = true)]
    pub flash_target: bool,

    /// Multiplies the shake of a [CombatCamera] that follows the attacker or the target. 0 is off.
    #[export_group(name = "Player")]
    #[export(range = (0.0, 3.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub shake_scale: f32,
    /// Multiplies the rumble of the attacker's or the target's [CombatPlayerInput]. 0 is off.
    #[export(range = (0.0, 3.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub rumble_scale: f32,
    base: Base<Resource>,
}
