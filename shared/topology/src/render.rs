//! One rendering, from the variables to the finished objects.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use capi_model::quote;
use serde_json::Value;

use crate::class::Section;
use crate::cluster::Entry;
use crate::copy_back::{blocked_field, copy_back};
use crate::evaluate::{Globals, Scope};
use crate::objects::Draft;
use crate::origin::History;
use crate::patch::Holder;
use crate::patching::Patcher;
use crate::work::{Spent, Work};
use crate::{
    Class, Failure, FailureKind, FieldPath, Loaded, Origin, Place, Remark, Role, Step, TemplateRef, Topology,
    WorkerKind, WorkerPart, builtins, json, names, path, remarks, variables,
};

/// What Cluster API would make of one Cluster.
#[derive(Default)]
pub struct Rendering {
    /// The objects that could be rendered. A failure leaves out only those that it is about.
    pub objects: Vec<Rendered>,
    /// Why the others could not. A fault that several objects share is listed once.
    pub failures: Vec<Failure>,
    /// What could be rendered, but is hardly what its author meant.
    pub remarks: Vec<Remark>,
    /// The roles of the objects that were left out.
    pub missing: Vec<Role>,
}

impl Rendering {
    /// Whether every object was rendered.
    pub fn is_complete(&self) -> bool {
        self.failures.is_empty()
    }
}

/// An object that Cluster API would write.
pub struct Rendered {
    /// The part that it plays.
    pub role: Role,
    /// The whole object.
    pub object: Value,
    /// The template that it is made of. A MachineDeployment or MachinePool has none.
    pub template: Option<TemplateRef>,
    history: History,
}

impl Rendered {
    /// Where the field at this path was written, or for an absent field, where it would have to be.
    pub fn origin(&self, path: &[Step]) -> Origin {
        let in_template = self.template.as_ref().map(|template| (template, self.path_in_template(path)));
        self.history.origin(path, path::find(&self.object, path), in_template)
    }

    /// The values of the variables that patches used to write at, above or below this path, in any item of a list.
    pub fn variable_values(&self, path: &[Step]) -> Vec<&Value> {
        self.history.variable_values(&self.path_in_template(path))
    }

    /// Whether a Go template may have made this text, which is at or below the path, from a variable. A template can
    /// encode a value, so that the result no longer resembles it.
    pub fn may_be_computed(&self, path: &[Step], text: &str) -> bool {
        let sources = self.history.computing_sources(&self.path_in_template(path));
        !sources.is_empty() && !sources.iter().any(|source| source.contains(text))
    }

    fn path_in_template(&self, path: &[Step]) -> FieldPath {
        if self.role.stays_a_template() { FieldPath(path.into()) } else { FieldPath::of("spec.template").join(path) }
    }
}

impl Class {
    /// Renders a Cluster of this class.
    pub fn render(&self, topology: &Topology) -> Rendering {
        let mut renderer =
            Renderer { class: self, topology, work: Work::new(topology.most_work), rendering: Rendering::default() };
        if renderer.render_all().is_err() || renderer.work.is_spent() {
            let origin = Origin::at(Place::in_cluster(FieldPath::of("spec.topology")));
            renderer.rendering.failures.push(Failure::over_limit(origin));
        }
        // What was rendered after the request's budget ran out cannot be trusted.
        if capi_model::budget::is_spent() { Rendering::default() } else { renderer.finish() }
    }
}

struct Renderer<'a> {
    class: &'a Class,
    topology: &'a Topology,
    work: Work,
    rendering: Rendering,
}

impl<'a> Renderer<'a> {
    fn render_all(&mut self) -> Result<(), Spent> {
        self.check_templates();
        let globals = Rc::new(Globals {
            variables: variables::of_cluster(self.class, self.topology, &mut self.work, &mut self.rendering.failures)?,
            cluster: builtins::cluster(self.topology),
            is_unknown: self.topology.is_unknown,
            data: OnceCell::new(),
        });
        self.rendering.remarks.extend(variables::invalid(&globals.variables, self.topology));
        self.render_infrastructure(&globals)?;
        self.render_control_plane(&globals)?;
        for kind in WorkerKind::ALL {
            self.topology.workers(kind).try_for_each(|entry| self.render_workers(kind, &entry, &globals))?;
        }
        Ok(())
    }

    /// One missing template stops the whole class, whether this Cluster uses it or not.
    fn check_templates(&mut self) {
        for (reference, loaded) in self.class.loaded() {
            let (kind, fault) = match loaded {
                Loaded::Found(_) => continue,
                Loaded::Missing => (FailureKind::MissingTemplate, "does not exist"),
                Loaded::Unread => (FailureKind::UnreadTemplate, "could not be read"),
            };
            let origin = Origin::at(Place::in_class(reference.path.key("name")));
            let template = reference.to_string();
            self.rendering.failures.push(Failure::new(
                kind,
                origin,
                &template,
                format!("the class's {template} {fault}"),
            ));
        }
    }

    fn render_infrastructure(&mut self, globals: &Rc<Globals>) -> Result<(), Spent> {
        let section = &self.class.infrastructure;
        let name = self.name(section, None, "spec.infrastructureRef.name");
        let scope = Scope::new(globals, Default::default(), None, FieldPath::of("spec.topology"));
        let mut patcher = Patcher::new(self.class, Holder::InfrastructureCluster, scope);
        self.render_part(&mut patcher, Role::InfrastructureCluster, section.template, &name)
    }

    fn render_control_plane(&mut self, globals: &Rc<Globals>) -> Result<(), Spent> {
        let (class, topology, entry) = (self.class, self.topology, self.topology.control_plane());
        let section = &class.control_plane;
        let name = self.name(section, None, "spec.controlPlaneRef.name");
        let machines_name = names::generated(&topology.name, None);
        let machines = section.machine_template.and_then(|position| class.reference(position));
        let Some(reference) = self.required(section.template) else { return Ok(()) };
        let template = section.template.and_then(|position| class.found(position)).map(|(_, template)| template);

        let mut draft =
            Draft::of_template(&Role::ControlPlane, &name, (reference, template.unwrap_or(&Value::Null)), topology);
        if let Some(spec) = template.and_then(|template| json::get(template, "spec.template.spec")) {
            draft.set("spec", spec.clone(), None);
        }
        draft.set_up_control_plane(topology, section, machines.map(|machines| (machines, machines_name.as_str())));
        let machines_builtin = machines.map(|_| machines_name.as_str());
        let builtin = builtins::control_plane(&draft.object, entry.json, &topology.version, machines_builtin);
        let mut patcher = self.patcher(Holder::ControlPlane, globals, &entry, ("controlPlane", builtin))?;
        self.patch(&mut patcher, Role::ControlPlane, (reference, template), draft)?;
        match machines {
            Some(_) => self.render_part(
                &mut patcher,
                Role::ControlPlaneMachineTemplate,
                section.machine_template,
                &machines_name,
            ),
            None => Ok(()),
        }
    }

    fn render_workers(&mut self, kind: WorkerKind, entry: &Entry<'a>, globals: &Rc<Globals>) -> Result<(), Spent> {
        let (class_name, topology_name) = (json::name(entry.json, "class"), json::name(entry.json, "name"));
        let role = |part| Role::Workers(kind, topology_name.into(), part);
        self.work.spend_on(entry.json, 0)?;
        let Some(section) = self.class.workers.get(&(kind, class_name.into())) else {
            let origin = Origin::at(Place::in_cluster(entry.path.key("class")));
            let message = format!("the ClusterClass has no {} class {}", kind.kind(), quote(class_name));
            let failure = Failure::new(FailureKind::UnknownWorkerClass, origin, class_name, message);
            self.rendering.failures.push(Failure { role: Some(role(WorkerPart::Machines)), ..failure });
            self.rendering
                .missing
                .extend([WorkerPart::Machines, WorkerPart::Bootstrap, WorkerPart::Infrastructure].map(role));
            return Ok(());
        };
        let (Some(bootstrap), Some(infrastructure)) =
            (self.required(section.template), self.required(section.machine_template))
        else {
            return Ok(());
        };
        let name = self.name(section, Some((kind, topology_name)), "");
        let parts_name = names::generated(&self.topology.name, Some(topology_name));
        let draft =
            Draft::of_workers(kind, (&name, &parts_name), [bootstrap, infrastructure], self.topology, (entry, section));
        self.work.spend_on(&draft.object, 0)?;
        let builtin = (kind.name(), builtins::workers(&draft.object, entry.json));
        let mut patcher = self.patcher(Holder::Workers(kind, class_name), globals, entry, builtin)?;
        let scope = Rc::clone(&patcher.scope);
        let history = History { set_fields: draft.set_fields, kept_fields: Vec::new(), writes: Vec::new(), scope };
        self.rendering.objects.push(Rendered {
            role: role(WorkerPart::Machines),
            object: draft.object,
            template: None,
            history,
        });
        self.render_part(&mut patcher, role(WorkerPart::Bootstrap), section.template, &parts_name)?;
        self.render_part(&mut patcher, role(WorkerPart::Infrastructure), section.machine_template, &parts_name)
    }

    fn patcher(
        &mut self,
        holder: Holder<'a>,
        globals: &Rc<Globals>,
        entry: &Entry<'_>,
        builtin: (&str, Value),
    ) -> Result<Patcher<'a>, Spent> {
        self.work.spend_on(&globals.cluster, 0)?;
        self.work.spend(globals.variables.len() + self.class.patches.len())?;
        let overrides = variables::overrides(self.class, entry, &mut self.work, &mut self.rendering.failures)?;
        self.rendering.remarks.extend(variables::invalid(&overrides, self.topology));
        Ok(Patcher::new(self.class, holder, Scope::new(globals, overrides, Some(builtin), entry.path.clone())))
    }

    /// An object keeps the name under which the Cluster refers to it, in the field `current`.
    fn name(&mut self, section: &Section, workers: Option<(WorkerKind, &str)>, current: &str) -> String {
        let cluster = &self.topology.name;
        let name = names::from_template(section, cluster, workers, &mut self.work).unwrap_or_else(|failure| {
            self.rendering.failures.push(*failure);
            names::generated(cluster, workers.map(|(_, name)| name))
        });
        json::filled(self.topology.cluster(), current).map_or(name, str::to_owned)
    }

    /// A reference that every valid class has.
    fn required(&mut self, position: Option<usize>) -> Option<&'a TemplateRef> {
        let reference = position.and_then(|position| self.class.reference(position));
        if reference.is_none() {
            let origin = Origin::at(Place::in_class(FieldPath::of("spec")));
            let message =
                "the class must name a template for its infrastructure, its control plane and each worker class";
            self.rendering.failures.push(Failure::new(FailureKind::InvalidClass, origin, "", message));
        }
        reference
    }

    /// Renders an object that has nothing but its template's content.
    fn render_part(
        &mut self,
        patcher: &mut Patcher<'_>,
        role: Role,
        position: Option<usize>,
        name: &str,
    ) -> Result<(), Spent> {
        let Some(reference) = self.required(position) else { return Ok(()) };
        let template = position.and_then(|position| self.class.found(position)).map(|(_, template)| template);
        let draft = Draft::of_template(&role, name, (reference, template.unwrap_or(&Value::Null)), self.topology);
        self.patch(patcher, role, (reference, template), draft)
    }

    fn patch(
        &mut self,
        patcher: &mut Patcher<'_>,
        role: Role,
        (reference, template): (&TemplateRef, Option<&Value>),
        mut draft: Draft,
    ) -> Result<(), Spent> {
        self.work.spend_on(template.unwrap_or(&Value::Null), 0)?;
        let mut failures = Vec::new();
        let patched = patcher.patch(reference, template, &mut self.work, &mut failures);
        if let Some((mut patched, template)) = patched.zip(template) {
            let mut remarks = remarks::of_template(&patched, &patcher.scope, &mut self.work);
            let kept_fields = copy_back(&role, template, &mut patched, &mut draft, &mut remarks);
            let Draft { object, set_fields, blocked } = draft;
            let history = History { set_fields, kept_fields, writes: patched.writes, scope: Rc::clone(&patcher.scope) };
            let rendered = Rendered { role: role.clone(), object, template: Some(reference.clone()), history };
            if let Some(field) = blocked {
                failures.push(blocked_field(&rendered, field, reference));
            } else {
                let remarks = remarks.into_iter().map(|remark| Remark { role: Some(role.clone()), ..remark });
                self.rendering.remarks.extend(remarks);
                self.rendering.objects.push(rendered);
                return Ok(());
            }
        }
        self.rendering.missing.push(role.clone());
        self.rendering
            .failures
            .extend(failures.into_iter().map(|failure| Failure { role: Some(role.clone()), ..failure }));
        self.work.spend(0)
    }

    fn finish(self) -> Rendering {
        let mut rendering = self.rendering;
        if let Some(patch) = self.class.patches.iter().find(|patch| patch.is_external) {
            let message = "a runtime extension can change any template, so rendering stops at this patch";
            rendering.failures.push(Failure::new(FailureKind::ExternalPatch, patch.origin("external"), "", message));
            rendering.missing.extend(rendering.objects.drain(..).map(|rendered| rendered.role));
        }
        let mut seen = BTreeSet::new();
        rendering.failures.retain(|failure| seen.insert((failure.origin.place.clone(), failure.message.clone())));
        rendering.remarks.retain(|remark| seen.insert((remark.origin.place.clone(), remark.message.clone())));
        rendering
    }
}
