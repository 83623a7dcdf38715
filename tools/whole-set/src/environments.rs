//! Which files may be applied to one management cluster.
//!
//! A repository often has a folder or a file for each environment, and the same names in each. So an environment is the
//! largest folder in which no object is defined by two files, or else a single file.

use std::collections::{HashMap, HashSet};
use std::path::Path;

/// The number of each object's environment. Each object comes with its file and with what it is known by.
pub(crate) fn number<'a>(objects: &[(&'a Path, Option<String>)]) -> Vec<usize> {
    let mut files_by_identity = HashMap::<_, Vec<_>>::new();
    for (file, identity) in objects {
        if let Some(identity) = identity {
            files_by_identity.entry(identity).or_default().push(*file);
        }
    }
    let mut divided = HashSet::new();
    for files in files_by_identity.values_mut() {
        files.sort_unstable();
        files.dedup();
        for pair in files.windows(2) {
            divided.extend(pair[0].ancestors().filter(|folder| pair[1].starts_with(folder)));
            divided.insert(Path::new(""));
        }
    }
    let mut numbers = HashMap::new();
    let environment = |&(file, _): &(&'a Path, _)| {
        let top = match divided.is_empty() {
            true => None,
            false => file.ancestors().take_while(|path| !divided.contains(path)).last(),
        };
        let next = numbers.len();
        *numbers.entry(top).or_insert(next)
    };
    objects.iter().map(environment).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn namesakes_divide_the_folders_above_them() {
        let objects = [
            ("prod/cluster.yaml", "main"),
            ("prod/pools/a.yaml", "a"),
            ("flavours/one.yaml", "main"),
            ("flavours/two.yaml", "main"),
            ("base/a.yaml", "b"),
            ("base/b.yaml", "c"),
        ];
        let objects = objects.map(|(file, name)| (Path::new(file), Some(name.into())));
        assert_eq!(number(&objects), [0, 0, 1, 2, 3, 3]);
        assert_eq!(number(&objects[4..]), [0, 0]);
    }
}
