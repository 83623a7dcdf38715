//! A file's documents, and why some cannot be read.

use std::cell::LazyCell;
use std::rc::Rc;

use capi_yaml::{Document, Node, Problem};

use super::documents::{self, Broken};
use super::source::LIMITS;
use super::template::Signs;
use super::variables::Masked;
use super::{Error, Source, relevance, tree};

impl Source {
    /// The documents of a file that is not meant for kubectl.
    pub(crate) fn documents(&self) -> impl Iterator<Item = Result<Rc<Node>, Error>> {
        let documents = documents::read(&self.text, LIMITS);
        documents.map(|document| document.map(|document| document.root).map_err(|broken| self.explain(&broken)))
    }

    /// The documents, each with what kubectl would refuse in it.
    pub(crate) fn manifests(&self) -> Vec<Result<Document, Error>> {
        let mut documents: Vec<_> = documents::read(&self.text, LIMITS).collect();
        let is_faulty = |document: &Result<Document, _>| document.as_ref().map_or(true, |read| read.refusal.is_some());
        if let Some(masked) = documents.iter().any(is_faulty).then(|| Masked::new(&self.text)).flatten() {
            let restore = |document: Document| Document { root: masked.restore(&document.root), ..document };
            documents = documents::read(&masked.text, LIMITS).map(|document| document.map(restore)).collect();
        }
        let signs = LazyCell::new(|| Signs::of(&self.text));
        let reconsider = |broken: Broken| {
            let (offset, problem) = (broken.error.offset, &broken.error.problem);
            if *problem == Problem::DuplicateKey {
                self.unrelated_document_at(offset).ok_or_else(|| self.explain(&broken))
            } else {
                let cause = (!problem.is_limit()).then(|| signs.near(&self.text, offset)).flatten();
                Err(cause.map_or_else(|| self.explain(&broken), |cause| self.error_at(offset, cause)))
            }
        };
        documents.into_iter().map(|document| document.or_else(reconsider)).collect()
    }

    /// kubectl takes the last of two equal keys. That is our business only in an object of Cluster API.
    fn unrelated_document_at(&self, offset: usize) -> Option<Document> {
        let start = self.text.get(..offset)?.rfind("\n---").map_or(0, |at| at + 1);
        let end = self.text.get(offset..)?.find("\n---").map_or(self.text.len(), |at| offset + at + 1);
        let text = &self.text[start..end];
        let root = tree::parse(text).filter(|root| root.span.contains(&(offset - start)))?;
        let is_ours = |node: &Node| relevance::is_cluster_api(node.text("apiVersion"));
        let items = root.get("items").unwrap_or(&root).items();
        let is_related = is_ours(&root) || items.iter().any(|item| is_ours(item));
        (!is_related).then(|| Document { root: tree::shifted(&root, start), refusal: None })
    }

    fn explain(&self, Broken { error, language }: &Broken) -> Error {
        let message = match &error.problem {
            problem if problem.is_limit() || *problem == Problem::DuplicateKey => problem.to_string(),
            problem @ Problem::ComplexKey => {
                format!("not valid YAML: {problem}; a value that starts with {{{{ needs quotes")
            }
            _ if self.text.get(error.offset..).is_some_and(|rest| rest.starts_with("```")) => {
                "this line is Markdown's fence around code; remove it".into()
            }
            problem => format!("not valid {language}: {problem}"),
        };
        self.error_at(error.offset, &message)
    }
}
