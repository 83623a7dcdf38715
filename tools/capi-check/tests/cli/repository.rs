//! Generated repositories: environments that define the same objects, taken from the policies' cases.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use capi_cases::{Case, all_cases};
use fastrand::Rng;
use serde_json::{Value, json};

use crate::Folder;

const SCENES_IN_A_REPOSITORY: usize = 4;

/// The objects of one case, before and after an edit.
type Scene = [Vec<Value>; 2];

#[cfg(test)]
static SCENES: LazyLock<Vec<Scene>> = LazyLock::new(|| all_cases().unwrap().iter().filter_map(scene).collect());

/// The edit is the case's update, or else the one from its repaired form to its faulty one.
fn scene(case: &Case) -> Option<Scene> {
    let with_neighbours = |case: &Case, object: &Value| {
        let neighbours = case.cluster.objects().iter().filter(|other| identity(other) != identity(object));
        let by_identity: BTreeMap<_, _> = neighbours.chain([object]).map(|one| (identity(one), one.clone())).collect();
        Vec::from_iter(by_identity.into_values())
    };
    let before = match (&case.old_object, &case.passing) {
        (Some(old), _) => with_neighbours(case, old),
        (None, Some(passing)) => with_neighbours(passing, passing.object.as_ref()?),
        (None, None) => return None,
    };
    let after = with_neighbours(case, case.object.as_ref()?);
    let has_same_objects = before.iter().map(identity).eq(after.iter().map(identity));
    // Each scene gets a namespace of its own, which one that is written into a reference would contradict.
    let is_portable = !json!([&before, &after]).to_string().contains("\"namespace\"");
    let is_named = after.iter().all(|object| object["metadata"]["name"].is_string() && object["kind"].is_string());
    // The topology controller gives a Cluster its references, and no file does.
    let has_both = |object: &Value| ["topology", "controlPlaneRef"].iter().all(|key| object["spec"][key].is_object());
    let is_authors = !after.iter().any(has_both);
    (is_authors && has_same_objects && is_portable && is_named && before != after).then_some([before, after])
}

fn identity(object: &Value) -> String {
    format!("{} {}", object["kind"], object["metadata"]["name"])
}

#[derive(Clone)]
pub(crate) struct Repository {
    scenes: Vec<&'static Scene>,
    pub(crate) environments: Vec<Environment>,
}

#[derive(Clone)]
pub(crate) struct Environment {
    pub(crate) folder: String,
    /// Goes into a field of most objects that no rule reads, so that they differ between environments.
    mark: Option<usize>,
    /// For each scene, whether it is in its edited form.
    is_edited: Vec<bool>,
    /// Decides which file each object is in.
    layout: u64,
}

impl Repository {
    pub(crate) fn generate(random: &mut Rng) -> Self {
        let scenes: Vec<_> = (0..SCENES_IN_A_REPOSITORY).map(|_| &SCENES[random.usize(..SCENES.len())]).collect();
        let (are_marked, layout) = (random.u8(..4) > 0, random.u64(..));
        let environments = (0..random.usize(2..5)).map(|number| Environment {
            folder: format!("env{number}"),
            mark: are_marked.then_some(number),
            is_edited: scenes.iter().map(|_| random.bool()).collect(),
            layout,
        });
        Self { environments: environments.collect(), scenes }
    }

    /// Edits some scenes of one environment.
    pub(crate) fn edit(&self, random: &mut Rng) -> Self {
        let mut edited = self.clone();
        let environment = &mut edited.environments[random.usize(..self.environments.len())];
        environment.is_edited.iter_mut().for_each(|is_edited| *is_edited ^= random.u8(..4) > 0);
        edited
    }

    /// Renames folders, moves them into others, and moves objects between the files of their environment.
    pub(crate) fn rearrange(&self, random: &mut Rng) -> Self {
        let mut moved = self.clone();
        for environment in &mut moved.environments {
            match random.u8(..4) {
                0 => environment.folder = format!("renamed{}", random.u32(..)),
                1 => environment.folder = format!("region/{}", environment.folder),
                _ => {}
            }
            if random.bool() {
                environment.layout = random.u64(..);
            }
        }
        moved
    }

    /// Gives each environment the folder of the next.
    pub(crate) fn rotate(&self) -> Self {
        let mut moved = self.clone();
        for (environment, next) in moved.environments.iter_mut().zip(self.environments.iter().cycle().skip(1)) {
            environment.folder.clone_from(&next.folder);
        }
        moved
    }

    /// The objects of an environment. Each scene has a namespace of its own.
    pub(crate) fn objects(&self, environment: &Environment) -> Vec<Value> {
        let mut objects = Vec::new();
        for (number, (scene, is_edited)) in self.scenes.iter().zip(&environment.is_edited).enumerate() {
            for mut object in scene[usize::from(*is_edited)].clone() {
                object["metadata"]["namespace"] = format!("scene{number}").into();
                if let Some(mark) = environment.mark.filter(|_| number > 0) {
                    object["metadata"]["generateName"] = format!("mark{mark}").into();
                }
                objects.push(object);
            }
        }
        objects
    }

    fn files(&self, root: &str) -> BTreeMap<String, String> {
        let mut files = BTreeMap::<_, String>::new();
        for environment in &self.environments {
            let mut random = Rng::with_seed(environment.layout);
            let names = ["a.yaml", "b.yaml", "workers/a.yaml", "workers/c.yaml", "control/a.yaml"];
            let names = &names[..random.usize(1..=names.len())];
            for object in self.objects(environment) {
                let path = format!("{root}/{}/{}", environment.folder, names[random.usize(..names.len())]);
                *files.entry(path).or_default() += &format!("---\n{object}\n");
            }
        }
        files
    }
}

/// Writes each revision into the folder of its name.
pub(crate) fn write(revisions: &[(&str, &Repository)]) -> Folder {
    let files: Vec<_> = revisions.iter().flat_map(|(root, repository)| repository.files(root)).collect();
    Folder::with(&Vec::from_iter(files.iter().map(|(path, text)| (path.as_str(), text))))
}
