//! Links within the manual.

/// The anchor that GitHub gives a heading.
pub(super) fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | '_'));
    kept.collect::<String>().replace(' ', "-").to_lowercase()
}

#[cfg(test)]
mod tests {
    use std::collections::{HashMap, HashSet};
    use std::fs;
    use std::path::PathBuf;

    use capi_cases::root;
    use walkdir::WalkDir;

    use super::anchor;

    /// Each page of the manual, without its blocks of code.
    fn pages() -> HashMap<PathBuf, String> {
        let entries = [("", 1), ("docs", 1), ("charts", 2), ("policies", 2), ("tools", 2)]
            .into_iter()
            .flat_map(|(folder, depth)| WalkDir::new(root().join(folder)).max_depth(depth));
        let paths = entries.map(|entry| entry.unwrap().into_path());
        let read = |path: PathBuf| {
            let text = fs::read_to_string(&path).unwrap();
            let parts: Vec<_> = text.split("```").collect();
            assert!(text.starts_with("# ") && parts.len() % 2 == 1, "{} lacks its title or a fence", path.display());
            (path.canonicalize().unwrap(), parts.into_iter().step_by(2).collect())
        };
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "md")).map(read).collect()
    }

    fn anchors(page: &str) -> HashSet<String> {
        let headings = page.lines().filter(|line| line.starts_with('#'));
        headings.map(|line| anchor(line.trim_start_matches('#').trim())).collect()
    }

    fn local_links(page: &str) -> impl Iterator<Item = &str> {
        let inline = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        let defined = page.lines().filter_map(|line| Some(line.strip_prefix('[')?.split_once("]: ")?.1));
        inline.chain(defined).filter(|target| !target.contains("://"))
    }

    #[test]
    fn every_link_leads_to_a_file_and_a_heading() {
        let pages = pages();
        let anchors: HashMap<_, _> = pages.iter().map(|(path, page)| (path, anchors(page))).collect();
        let links: Vec<_> =
            pages.iter().flat_map(|(path, page)| local_links(page).map(move |link| (path, link))).collect();
        let leads_somewhere = |path: &PathBuf, link: &str| {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { Ok(path.clone()) } else { path.with_file_name(file).canonicalize() };
            target
                .is_ok_and(|target| heading.is_empty() || anchors.get(&target).is_some_and(|all| all.contains(heading)))
        };
        let broken: Vec<_> = links.iter().filter(|(path, link)| !leads_somewhere(path, link)).collect();
        assert!(links.len() > 500 && broken.is_empty(), "of {} links, these are broken: {broken:#?}", links.len());
    }
}
