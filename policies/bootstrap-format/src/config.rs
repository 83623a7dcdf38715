//! The views that this policy's kubeadm rules share.

use std::cell::OnceCell;
use std::ops::Deref;

use capi_engine::{Context, Subject};
use capi_model::kubeadm::{self, Format, Settings, UserData};
use capi_model::{Bootstrap, Text, budget, contains};

use crate::clc::AdditionalConfig;

/// A `KubeadmConfigSpec`.
pub(crate) struct Config<'a> {
    pub(crate) bootstrap: Bootstrap<'a>,
    pub(crate) format: Format,
    pub(crate) data: UserData<'a>,
    pub(crate) kubeadm: Settings<'a>,
    /// The strings in kubeadm's configuration that hold a brace, as every placeholder does.
    pub(crate) braced: Vec<Text<'a>>,
    pub(crate) is_control_plane: bool,
}

/// A [`Config`] with `format: ignition`.
pub(crate) struct IgnitionConfig<'a> {
    config: Config<'a>,
    additional: OnceCell<AdditionalConfig<'a>>,
}

impl Subject for IgnitionConfig<'static> {
    type View<'a> = IgnitionConfig<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = IgnitionConfig<'a>> {
        let format = kubeadm::format(context.object).as_ref().and_then(Format::read);
        let config = format.filter(|format| *format == Format::Ignition).and_then(|_| Config::read(context));
        config.map(|config| IgnitionConfig { additional: OnceCell::new(), config })
    }
}

impl<'a> IgnitionConfig<'a> {
    /// `additionalConfig`. Parsing it is this policy's largest cost, and few rules are run again on an old object.
    pub(crate) fn additional(&self) -> &AdditionalConfig<'a> {
        self.additional.get_or_init(|| AdditionalConfig::parse(&self.data.additional_config))
    }
}

impl<'a> Deref for IgnitionConfig<'a> {
    type Target = Config<'a>;

    fn deref(&self) -> &Config<'a> {
        &self.config
    }
}

impl Subject for Config<'static> {
    type View<'a> = Config<'a>;

    fn views<'a>(context: &'a Context<'a>) -> impl IntoIterator<Item = Config<'a>> {
        Config::read(context)
    }
}

impl<'a> Config<'a> {
    fn read(context: &'a Context<'a>) -> Option<Self> {
        let (data, kubeadm) = (UserData::of(context.object)?, Settings::of(context.object)?);
        Some(Self {
            bootstrap: Bootstrap::of(context.object)?,
            format: Format::read(&data.format)?,
            braced: kubeadm.find_texts(|text| text.bytes().any(|byte| matches!(byte, b'{' | b'}'))),
            is_control_plane: kubeadm::is_control_plane(context.object.kind),
            data,
            kubeadm,
        })
    }

    /// Whether anything that acts before kubeadm mentions a word.
    pub(crate) fn mentions(&self, word: &str) -> bool {
        self.data.early_texts().any(|text| !budget::pay_for_search(text) || contains(text, word))
    }
}
