use crate::glue::choices;
use godot::classes::file_access::ModeFlags;
use godot::classes::{AnimationMixer, FileAccess};
use godot::prelude::*;
use melee_core::authoring::FrameData;
use melee_core::authoring::file::MAX_BYTES;

use super::make::{self, Choices, FighterRole};
use super::moves_file;
use crate::classes::{
    AttackTraceNotify, CombatCharacterBody, CombatMove, MeleeWeapon, clips_of, frame_table, mixer_of, reach,
    sample_blade, suggest, weapons_of, windows_of,
};
use crate::glue::{ToEngine, amount, strings};

/// What the editor's tools do, for scripts.
///
/// Every method is static, and works in the editor and in a game, on nodes in or out of the scene
/// tree. A `fighter` is a wielder, or one of its weapons.
#[derive(GodotClass)]
#[class(tool, no_init, base = Object)]
pub struct CombatAuthoring;

const NO_FIGHTER: &str = "The fighter is null. Pass a wielder or a MeleeWeapon.";

choices! {
    CombatAuthoring.Role {
        /// A fighter with input, a camera and lock-on, on team 1.
        ROLE_PLAYER = FighterRole::Player as i32,
        /// A fighter with a brain, on team 2.
        ROLE_ENEMY = FighterRole::Enemy as i32,
        /// A player whose camera looks out of its eyes.
        ROLE_FIRST_PERSON = FighterRole::FirstPerson as i32,
    }
}

#[godot_api]
impl CombatAuthoring {
    /// Builds a fighter round a model, with the clips of the animation files in `folder` too if that is a path. The
    /// result has `fighter`, a [CombatCharacterBody] outside the tree that is ready to add or to pack, and `guessed` and
    /// `missing`, which say what was found and what was not. `fighter` is null if none can be made, and the first of
    /// `missing` then says why. `dummy` has the `distance`, `radius` and `height` of a capsule that its first attack lands
    /// on. Save the fighter's `clip_library` in a file of its own, or it goes into the scene as text.
    #[func]
    fn make_fighter(
        model: Option<Gd<PackedScene>>,
        #[opt(default = 0)] role: i32,
        #[opt(default = "")] folder: GString,
    ) -> VarDictionary {
        let choices = |role| Choices { role, folder: folder.to_string(), ..Choices::default() };
        make::make_fighter(model, FighterRole::of(&role.to_variant()).map(choices))
    }

    /// As [method make_fighter], with any of `role`, `folder`, `style`, `hand`, `bones`, `clips` and `attacks` chosen
    /// instead of guessed. Both methods' results have the last five as they were used.
    #[func]
    fn make_fighter_with(model: Option<Gd<PackedScene>>, choices: AnyDictionary) -> VarDictionary {
        make::make_fighter(model, Choices::read(&choices))
    }

    /// Gives a fighter physical bones that fit its meshes, and turns on its `use_ragdoll`. Returns an empty string, or
    /// else what is wrong, and then nothing has changed.
    #[func]
    fn make_ragdoll(fighter: Option<Gd<CombatCharacterBody>>) -> GString {
        let fighter = fighter.ok_or("The fighter is null. Pass a CombatCharacterBody.".into());
        outcome(fighter.and_then(make::add_ragdoll).map(drop))
    }

    /// The times in which the blade strikes in a clip, each as its start and end.
    #[func]
    fn suggest_windows(weapon: Option<Gd<MeleeWeapon>>, animation: StringName) -> PackedVector2Array {
        let windows = weapon.map(|weapon| suggest(&weapon, &animation)).unwrap_or_default();
        windows.into_iter().map(|(start, end)| Vector2::new(start as f32, end as f32)).collect()
    }

    /// A row for each move: `weapon`, `move`, `name`, `startup`, `active` and `recovery` in seconds,
    /// `reach` in metres, `damage`, the seconds of advantage `on_hit` and `on_block` against an
    /// opponent with the same clips, and a list of `problems`.
    #[func]
    fn get_frame_data(fighter: Option<Gd<Node>>) -> Array<VarDictionary> {
        fighter.iter().flat_map(weapons_of).flat_map(|weapon| frame_rows(&weapon)).collect()
    }

    /// The fighter's moves and hit windows as JSON.
    #[func]
    fn export_moves(fighter: Option<Gd<Node>>) -> GString {
        fighter.map(|fighter| GString::from(&moves_file::export(&fighter))).unwrap_or_default()
    }

    /// Applies JSON from [method export_moves]. Returns an empty string, or else the line and field
    /// that are wrong, and then nothing has changed.
    #[func]
    fn import_moves(fighter: Option<Gd<Node>>, text: GString) -> GString {
        outcome(
            fighter
                .ok_or(NO_FIGHTER.into())
                .and_then(|fighter| moves_file::import(&fighter, text.to_string().as_bytes(), false)),
        )
    }

    /// Writes [method export_moves] to a file. Returns an empty string, or what went wrong.
    #[func]
    fn save_moves(fighter: Option<Gd<Node>>, path: GString) -> GString {
        outcome(fighter.ok_or(NO_FIGHTER.into()).and_then(|fighter| {
            let text = moves_file::export(&fighter);
            let mut file = FileAccess::open(&path, ModeFlags::WRITE).ok_or_else(|| {
                format!("{path} cannot be written. Choose a folder that exists and is not read-only.")
            })?;
            file.store_string(&text);
            file.flush();
            (file.get_length() == text.len() as u64)
                .then_some(())
                .ok_or_else(|| format!("{path} was not written whole. Is the disk full?"))
        }))
    }

    /// As [method import_moves], from a file in UTF-8, or in UTF-16 with a byte order mark.
    #[func]
    fn load_moves(fighter: Option<Gd<Node>>, path: GString) -> GString {
        outcome(fighter.ok_or(NO_FIGHTER.into()).and_then(|fighter| {
            let mut file = FileAccess::open(&path, ModeFlags::READ).ok_or_else(|| format!("{path} cannot be opened. Check the path; an exported game has a .json only if the export's filter includes it."))?;
            let length = file.get_length().min(MAX_BYTES as u64 + 1);
            let bytes = file.get_buffer(length as i64);
            moves_file::import(&fighter, bytes.as_slice(), false).map_err(|problem| format!("{path}, {problem}"))
        }))
    }

    /// The weapons of a fighter or a window.
    #[func]
    fn find_weapons(node: Option<Gd<Node>>) -> Array<Gd<MeleeWeapon>> {
        node.iter().flat_map(weapons_of).collect()
    }

    /// The windows that a weapon opens in one move, or in any if `combat_move` is null.
    #[func]
    fn find_windows(
        weapon: Option<Gd<MeleeWeapon>>,
        combat_move: Option<Gd<CombatMove>>,
    ) -> Array<Gd<AttackTraceNotify>> {
        weapon.iter().flat_map(|weapon| windows_of(weapon, combat_move.as_ref())).collect()
    }

    /// The mistakes in a node's set-up, as the scene dock shows them.
    #[func]
    fn get_warnings(node: Option<Gd<Node>>) -> PackedStringArray {
        node.map(crate::classes::warnings).unwrap_or_default()
    }

    // The rest are for the editor's scripts. A `///` comment would put them in the help.

    // As `import_moves`, for the fighter's own earlier export: an undo brings its mistakes back too.
    #[func]
    fn _restore_moves(fighter: Option<Gd<Node>>, text: GString) -> GString {
        let restore = |fighter| moves_file::import(&fighter, text.to_string().as_bytes(), true);
        outcome(fighter.ok_or(NO_FIGHTER.into()).and_then(restore))
    }

    // The blade's base and then its tip at each of `count` even clip times, at most 10,000, in the
    // wielder's space. Nothing is posed.
    #[func]
    fn _sample_blade(
        weapon: Option<Gd<MeleeWeapon>>,
        animation: StringName,
        from: f64,
        to: f64,
        count: i64,
    ) -> PackedVector3Array {
        let weapon = weapon.filter(|_| from.abs() < 1e6 && to.abs() < 1e6);
        let blade = weapon.map(|weapon| sample_blade(&weapon, &animation, (from, to), count.clamp(0, 10_000) as usize));
        blade.into_iter().flatten().flatten().map(ToEngine::engine).collect()
    }

    // The player or tree that has the clips of a fighter, a weapon or a window.
    #[func]
    fn _find_mixer(node: Option<Gd<Node>>) -> Option<Gd<AnimationMixer>> {
        mixer_of(&node?)
    }

    // The names of those clips.
    #[func]
    fn _get_clip_names(node: Option<Gd<Node>>) -> PackedStringArray {
        strings(&node.map(|node| clips_of(&node)).unwrap_or_default())
    }
}

fn outcome(result: Result<(), String>) -> GString {
    GString::from(&result.err().unwrap_or_default())
}

fn frame_rows(weapon: &Gd<MeleeWeapon>) -> Vec<VarDictionary> {
    let row = |(it, data): (Gd<CombatMove>, FrameData)| {
        let mut row = VarDictionary::new();
        row.set("weapon", weapon);
        row.set("move", &it);
        row.set("name", &it.bind().get_move_name());
        row.set("reach", reach(weapon, &it.bind()).map_or(0.0, |reach| amount(reach.far)));
        let numbers = [
            ("startup", data.startup),
            ("active", data.active),
            ("recovery", data.recovery),
            ("damage", data.damage.into()),
            ("on_hit", data.on_hit),
            ("on_block", data.on_block),
        ];
        numbers.into_iter().for_each(|(name, number)| row.set(name, number));
        row.set("problems", &strings(&data.problems));
        row
    };
    frame_table(weapon).into_iter().map(row).collect()
}
