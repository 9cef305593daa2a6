//! Reads the names of bones and clips as words.

/// The lower-case words of a name, cut at punctuation, humps and digits. Numbers and exporters' marks are left out.
pub struct Words(Vec<String>);

impl Words {
    pub fn of(name: &str) -> Self {
        let (mut words, letters) = (Vec::<String>::new(), Vec::from_iter(name.chars()));
        for (index, letter) in letters.iter().enumerate().filter(|it| it.1.is_alphanumeric()) {
            let last = index.checked_sub(1).map_or(' ', |last| letters[last]);
            let opens_word = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
            let starts = !last.is_alphanumeric()
                || letter.is_uppercase() && (last.is_lowercase() || opens_word)
                || last.is_alphabetic() && letter.is_numeric();
            match words.last_mut() {
                Some(word) if !starts => word.extend(letter.to_lowercase()),
                _ => words.push(letter.to_lowercase().collect()),
            }
        }
        let is_mark = |word: &str| ["mixamo", "mixamorig", "com", "armature", "def", "loop", "anim"].contains(&word);
        words.retain(|word| !is_mark(word) && !word.chars().all(char::is_numeric));
        Self(words)
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// The place in `group`, which is words with spaces between, of the first that the name has. Two words in a row
    /// count as one too, so that "upperarm" finds "upper_arm".
    pub fn rank(&self, group: &str) -> Option<usize> {
        let is_pair = |pair: &[String], wanted: &str| wanted.strip_prefix(pair[0].as_str()) == Some(&pair[1]);
        let has =
            |wanted: &str| self.0.iter().any(|word| word == wanted) || self.0.windows(2).any(|it| is_pair(it, wanted));
        group.split(' ').position(has)
    }

    pub fn has(&self, group: &str) -> bool {
        self.rank(group).is_some()
    }
}

pub const LEFT: &str = "left l";
pub const RIGHT: &str = "right r";
