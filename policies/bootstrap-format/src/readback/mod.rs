//! Writes a config's fields as its bootstrap provider does, and reads them back as the node does.
//!
//! Each field is written into a small document of its own, at its real indentation and with an entry after it. So a
//! difference has one cause, and one fault does not hide the next.

mod cause;
mod compare;
mod layout;
mod plain;
pub(crate) mod python;
mod reader;
mod style;

use std::cell::OnceCell;

use capi_engine::{Context, Subject};
use capi_model::kubeadm::{File, Format};
use capi_model::{Bootstrap, List};
pub(crate) use cause::Cause;
pub(crate) use compare::{Difference, Effect, MAX_BYTES, Needs};
pub(crate) use layout::{Role, Slot};
pub(crate) use plain::is_plain_scalar;
use style::Style;

use crate::jinja::{self, Analysis, Rendering};

/// A config of any bootstrap provider, on its way to the node.
pub(crate) struct Delivery<'a> {
    context: &'a Context<'a>,
    pub(crate) config: Bootstrap<'a>,
    pub(crate) format: Format,
    pub(crate) files: List<File<'a>>,
    /// The fields that are not plainly harmless. Most configs have none.
    pub(crate) slots: Vec<Slot<'a>>,
    has_jinja: bool,
    jinja: OnceCell<Analysis>,
    differences: OnceCell<Vec<Difference>>,
    runs_cloud_init: OnceCell<Rendering>,
    runs_jinja: OnceCell<Rendering>,
}

impl Subject for Delivery<'static> {
    type View<'a> = Delivery<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Delivery<'a>> {
        Delivery::read(context)
    }
}

impl<'a> Delivery<'a> {
    fn read(context: &'a Context<'a>) -> Option<Self> {
        let config = Bootstrap::of(context.object)?;
        let (format, files) = (config.format()?, config.files());
        let has_jinja = config.is_jinja_template() && config.any_text(|text| !jinja::has_only_plain_tags(text));
        let slots = layout::slots(&config, format, &files, has_jinja);
        Some(Self {
            context,
            config,
            format,
            files,
            slots,
            has_jinja,
            jinja: OnceCell::new(),
            differences: OnceCell::new(),
            runs_cloud_init: OnceCell::new(),
            runs_jinja: OnceCell::new(),
        })
    }

    /// What Jinja makes of the slots.
    pub(crate) fn jinja(&self) -> &Analysis {
        self.jinja.get_or_init(|| {
            if !self.has_jinja {
                return Analysis::default();
            }
            // Text that is not seen here may supply the other end of a block, or set a variable.
            let has_unseen_text = self.files.iter().any(|file| file.is_from_secret || file.is_go_template)
                || self.config.additional_texts().iter().any(|text| text.text().contains("{%"));
            Analysis::of(&self.slots, self.context.is_initialized_control_plane, has_unseen_text)
        })
    }

    /// The fields that do not arrive as they were written.
    pub(crate) fn differences(&self) -> impl Iterator<Item = (&Slot<'a>, &Difference)> {
        let differences = self.differences.get_or_init(|| compare::all(&self.slots, self.format, self.jinja()));
        differences.iter().filter_map(|difference| Some((self.slots.get(difference.slot)?, difference)))
    }

    /// Whether the config's machines have what a finding rests on. This may look them up, so ask only when there is
    /// something to report.
    pub(crate) fn has(&self, needs: Needs) -> Rendering {
        match needs {
            Needs::Nothing => Rendering::Surely,
            Needs::CloudInit => {
                *self.runs_cloud_init.get_or_init(|| Rendering::by_cloud_init(self.context, &self.config))
            }
            Needs::Jinja => *self.runs_jinja.get_or_init(|| Rendering::of(self.context, &self.config)),
        }
    }
}
