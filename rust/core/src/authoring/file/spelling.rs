//! Matches names as people type them with those that are known.

/// `startTime`, `Start Time` and `START_TIME` are one name, and so are `Hand\Sword` and `./Hand/Sword/`.
pub fn key(name: &str) -> String {
    let name = tidy_path(name);
    name.chars()
        .filter(|letter| !"_-".contains(*letter) && !letter.is_whitespace())
        .flat_map(char::to_lowercase)
        .collect()
}

/// With plain slashes, and nothing stray round its parts.
pub fn tidy_path(path: &str) -> String {
    let parts = path.trim().trim_start_matches('$').split(['/', '\\']).map(str::trim);
    parts.filter(|part| !matches!(*part, "" | ".")).collect::<Vec<_>>().join("/")
}

/// The known spelling of a name, if it is there or only one is like it.
pub fn spelling<'a>(known: &[&'a str], name: &str) -> Option<&'a str> {
    known.iter().copied().find(|it| *it == name).or_else(|| {
        let wanted = key(name);
        let mut alike = known.iter().copied().filter(|it| key(it) == wanted);
        alike.next().filter(|first| alike.all(|other| other == *first))
    })
}

/// Whether a name looks like a mistyped `known` one, rather than one of the same family, as `cut_2` is of `cut_1`.
pub fn is_slip_of(name: &str, known: &str) -> bool {
    let is_suffixed = name.strip_prefix(known).is_some_and(|rest| rest.starts_with(['_', '-']));
    let [name, known] = [name, known].map(key);
    let [a, b] = [&name, &known].map(|it| it.replace(|letter: char| letter.is_ascii_digit(), ""));
    let allowed = if b.chars().count() < 7 { 1 } else { 2 };
    name == known
        || a != b && !is_suffixed && a.len().abs_diff(b.len()) <= 4 && strsim::osa_distance(&name, &known) <= allowed
}

/// A sentence that offers the nearest of some names, if there are any.
pub fn suggestion(known: &[&str], name: &str) -> String {
    let wanted = key(&name.chars().take(200).collect::<String>());
    // A path that ends in the right name is nearer than one that starts with it.
    let leaf = |path: &str| path.rsplit('/').next().unwrap_or_default().to_owned();
    let distance = |it: &&&str| {
        let it = key(it);
        strsim::osa_distance(&it, &wanted) + 100 * strsim::osa_distance(&leaf(&it), &leaf(&wanted))
    };
    let nearest = known.iter().filter(|it| !it.is_empty()).min_by_key(distance);
    nearest.map_or(String::new(), |nearest| format!(". The nearest is {}", quoted(nearest)))
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.chars().take(80).collect::<String>().escape_debug())
}
