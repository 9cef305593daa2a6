//! Moveset files as people save them, and as they break them.

use fastrand::Rng;
use melee_core::authoring::file::{Data, MAX_BYTES, Plan, Scene, read, whole_file, write};
use melee_core::id::Id;

const SAMPLE: &str = r#"{
  "format": "melee_kit_moves",
  "version": 1,
  "weapons": [{"path": "Hand/Sword", "moves": [
    {"animation": "Coup_d_épée", "speed": 1.25, "situation": "air",
     "windows": [{"kind": "cancel", "start_time": 0, "end_time": 0.2}]}]}],
  "windows": [
    {"path": "Hand/Sword/Cut", "damage": 12, "hit_count": 2, "mode": "weapon_shape"},
    {"path": "Hand/Sword/New", "animation": "", "unblockable": true}]
}"#;

fn record(texts: &[(&'static str, &str)], rest: &[(&'static str, Data)]) -> Data {
    let texts = texts.iter().map(|(name, text)| (*name, Data::Text(text.to_string())));
    Data::Record(texts.chain(rest.iter().cloned()).collect())
}

fn scene() -> Scene {
    let moves = [("lunge", "Coup_d_épée"), ("parting_cut", "cut")].map(|(name, clip)| {
        record(&[("animation", clip), ("name", name), ("input", "light")], &[("speed", Data::Number(0.3f32.into()))])
    });
    let span = [("start_time", Data::Number(0.3)), ("end_time", Data::Number(0.45))];
    let weapon = record(&[("path", "Hand/Sword")], &[("moves", Data::List(moves.into()))]);
    Scene {
        current: whole_file(vec![weapon], vec![record(&[("path", "Hand/Sword/Cut"), ("animation", "cut")], &span)]),
        movesets: vec![Some(Id(1))],
        clips: vec![("Coup_d_épée".into(), 2.0), ("cut".into(), 1.0)],
        nodes: [".", "Hand", "Hand/Sword", "Hand/Sword/Cut"].map(String::from).into(),
        new_move: record(&[], &[]),
        new_window: record(&[], &[]),
        trusted: false,
    }
}

fn load(bytes: &[u8]) -> Result<Plan, String> {
    read(bytes, &scene())
}

#[test]
fn what_is_written_changes_nothing() {
    let plan = load(write(&scene().current).as_bytes()).unwrap();
    assert_eq!((&plan.weapons[0].moves, plan.windows[0].1.fields()), (&None, &[][..]));
}

#[test]
fn a_move_is_found_by_its_clip_and_the_others_stay() {
    let plan = load(SAMPLE.as_bytes()).unwrap();
    let moves = plan.weapons[0].moves.as_ref().unwrap();
    assert_eq!(moves.iter().map(|it| it.old).collect::<Vec<_>>(), [Some(0), Some(1)]);
    assert_eq!((moves[0].changes.number("speed"), plan.windows[0].1.number("damage")), (Some(1.25), Some(12.0)));
    let whole = load(SAMPLE.replace("\"version\"", "\"remove_unlisted\": true, \"version\"").as_bytes()).unwrap();
    assert_eq!(whole.weapons[0].moves.as_ref().map(Vec::len), Some(1));
}

#[test]
fn text_that_is_not_unicode_is_refused() {
    let latin: Vec<u8> = SAMPLE.chars().map(|letter| letter as u8).collect();
    let unmarked: Vec<u8> = SAMPLE.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (bytes, line) in [(latin, 5), (unmarked, 1)] {
        assert_eq!(load(&bytes), Err(format!("line {line}: the file is not in UTF-8. Save it as UTF-8.")));
    }
}

#[test]
fn encodings_line_ends_comments_and_letter_case_make_no_difference() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    let marked = format!("\u{feff}{SAMPLE}");
    let forms = [
        marked.clone().into_bytes(),
        SAMPLE.replace('\n', "\r\n").into_bytes(),
        SAMPLE.replace('\n', "\r").into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        SAMPLE.replace("true}]", "true,},], // the last\n").replace("\"speed", "/* was 1 */ \"speed").into_bytes(),
        SAMPLE.replace("Hand/Sword", " ./hand\\\\sword").into_bytes(),
        SAMPLE.to_uppercase().replace("TRUE", "true").replace("NEW", "New").into_bytes(),
        SAMPLE.replace("start_time", "startTime").replace("weapon_shape", "Weapon Shape").into_bytes(),
    ];
    for form in forms {
        assert_eq!(load(&form), load(SAMPLE.as_bytes()), "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn each_mistake_names_its_line_and_field() {
    let mistakes = [
        ("1.25", "\"fast\"", "line 5: weapons[0].moves[0].speed is \"fast\", but must be a number"),
        ("1.25", "-1", "line 5: weapons[0].moves[0].speed is -1"),
        ("\"air\"", "\"sky\"", "line 5: weapons[0].moves[0].situation is \"sky\", but must be one of: always"),
        ("Coup_d_épée", "Kick", "line 5: weapons[0].moves[0].animation is \"Kick\""),
        (
            "\"speed\"",
            "\"name\": \"lnuge\", \"speed\"",
            "line 5: weapons[0].moves[0] is named \"lnuge\", which is no move. The nearest is \"lunge\"",
        ),
        (
            "Sword/Cut",
            "Sword/Cutt",
            "line 8: windows[0].path is \"Hand/Sword/Cutt\", which is no hit window. The nearest is \"Hand/Sword/Cut\"",
        ),
        ("\"damage\": 12", "\"start_time\": 0.5", "line 8: windows[0] has end_time 0.45 before start_time 0.5"),
        ("\"start_time\": 0", "\"start_time\": 1", "line 6: weapons[0].moves[0].windows[0] has end_time 0.2 before"),
        ("\"hit_count\": 2", "\"hit_count\": 65", "line 8: windows[0].hit_count is 65"),
        ("\"damage\"", "\"dammage\"", "line 8: windows[0] has an unknown field \"dammage\""),
        ("\"damage\": 12", "\"damage\": 12, \"Damage\": 1", "line 8: windows[0] has \"damage\" twice"),
        ("Sword/New", "Axe/New", "line 9: windows[1].path is \"Hand/Axe/New\""),
        ("Sword/New", "Sword", "line 9: windows[1].path is \"Hand/Sword\""),
        ("\"version\": 1", "\"version\": 3", "line 3: version is 3, from a newer Melee Kit"),
        ("\"version\": 1,", "", "line 1: the file has no \"version\""),
        ("true}]", "true]]", "line 9: "),
    ];
    for (from, to, expected) in mistakes {
        let error = load(SAMPLE.replace(from, to).as_bytes()).unwrap_err();
        assert!(error.starts_with(expected), "{error}");
    }
    assert!(load(&vec![b' '; MAX_BYTES + 1]).unwrap_err().contains("larger than"));
}

#[test]
fn damaged_files_never_panic_and_always_get_a_line() {
    let rng = &mut Rng::with_seed(3);
    let mut refused = 0;
    for _ in 0..30_000 {
        let mut bytes = SAMPLE.as_bytes().to_vec();
        for _ in 0..rng.u8(1..4) {
            let at = rng.usize(0..bytes.len());
            match rng.u8(0..4) {
                0 => bytes[at] = rng.u8(..),
                1 => bytes.truncate(at + 1),
                2 => _ = bytes.splice(at..at, bytes[rng.usize(0..=at)..at].to_vec()),
                _ => {
                    _ = bytes
                        .splice(at..=at, ["1e999", "[[[[", "null", "-", "\"", "{}", "\\u0000"][rng.usize(0..7)].bytes())
                }
            }
        }
        if let Err(error) = load(&bytes) {
            refused += 1;
            assert!(error.starts_with("line "), "{error}");
        }
    }
    assert!(refused > 20_000);
}
