//! A file's documents, and why some cannot be read.

use std::rc::Rc;

use capi_yaml::{Document, Node, Problem};
use rayon::prelude::*;

use super::documents::{self, Broken, MAX_DOCUMENT_BYTES, MAX_EXPANSION, Piece};
use super::lists::List;
use super::source::LIMITS;
use super::variables::Masked;
use super::{Error, Source, relevance, tree};

/// A thread holds the trees of about so much text at a time. A longer list of objects is read item by item.
const BATCH_BYTES: usize = 32 << 10;

/// Documents, each with what kubectl would refuse in it.
pub(crate) type Manifests = Vec<Result<Document, Error>>;

/// One reading of a file: of its text, or of that with its variables masked.
struct Reader<'a> {
    source: &'a Source,
    masked: Option<&'a Masked<'a>>,
}

/// What came of some documents.
struct Batch<T> {
    result: T,
    /// Whether one of them is broken or refused.
    is_faulty: bool,
}

impl Source {
    /// The documents of a file that is not meant for kubectl.
    pub(crate) fn documents(&self) -> impl Iterator<Item = Result<Rc<Node>, Error>> {
        let documents = documents::read(&self.text, LIMITS);
        documents.map(|document| document.map(|document| document.root).map_err(|broken| self.explain(&broken)))
    }

    /// All documents at once, each of them whole.
    pub(crate) fn manifests(&self) -> Manifests {
        let batches = self.read_with(|reader| vec![reader.documents(&documents::split(reader.text()))]);
        batches.into_iter().flatten().collect()
    }

    /// Hands the documents to `take` a few at a time and on every core, and gives the results in order. The items of a
    /// long list come as documents. Some may come twice, and then only the later result counts.
    pub(super) fn map_manifests<T: Send>(&self, take: impl Fn(Manifests) -> T + Sync) -> Vec<T> {
        self.read_with(|reader| {
            let pieces = documents::split(reader.text());
            let read = |pieces: &[Piece]| {
                let by_item = if let [only] = pieces { reader.item_by_item(only, &take) } else { None };
                by_item.unwrap_or_else(|| vec![reader.documents(pieces).map(&take)])
            };
            batches(&pieces).into_par_iter().flat_map_iter(read).collect()
        })
    }

    /// A text that is not valid as it stands is read again, with its variables masked.
    fn read_with<T>(&self, read: impl Fn(Reader<'_>) -> Vec<Batch<T>>) -> Vec<T> {
        let mut batches = read(Reader { source: self, masked: None });
        if let Some(masked) = batches.iter().any(|batch| batch.is_faulty).then(|| Masked::new(&self.text)).flatten() {
            batches.clear();
            batches = read(Reader { source: self, masked: Some(&masked) });
        }
        batches.into_iter().map(|batch| batch.result).collect()
    }

    /// A broken document may be none of our business, or part of a template.
    fn reconsider(&self, broken: &Broken, piece: &Piece) -> Result<Document, Error> {
        let (offset, problem) = (broken.error.offset, &broken.error.problem);
        if *problem == Problem::DuplicateKey {
            self.unrelated_document_at(offset, piece).ok_or_else(|| self.explain(broken))
        } else {
            let cause = (!problem.is_limit()).then(|| self.signs().near(&self.text, offset)).flatten();
            Err(cause.map_or_else(|| self.explain(broken), |cause| self.error_at(offset, cause)))
        }
    }

    /// kubectl takes the last of two equal keys. That is our business only in an object of Cluster API.
    fn unrelated_document_at(&self, offset: usize, Piece { bytes, .. }: &Piece) -> Option<Document> {
        let start = bytes.start + self.text.get(bytes.start..offset)?.rfind("\n---").map_or(0, |at| at + 1);
        let end = self.text.get(offset..bytes.end)?.find("\n---").map_or(bytes.end, |at| offset + at + 1);
        let text = &self.text[start..end];
        let root = tree::parse(text).filter(|root| root.span.contains(&(offset - start)))?;
        let is_ours = |node: &Node| relevance::is_cluster_api(node.text("apiVersion"));
        let items = root.get("items").unwrap_or(&root).items();
        let is_related = is_ours(&root) || items.iter().any(|item| is_ours(item));
        (!is_related).then(|| Document { root: tree::shifted(&root, start), refusal: None })
    }

    fn explain(&self, Broken { error, language }: &Broken) -> Error {
        let message = match &error.problem {
            Problem::TooLong(MAX_DOCUMENT_BYTES) => {
                "this document is larger than the limit of 64 MiB, and is not a whole \
                                                     List as kubectl writes it; split it"
                    .into()
            }
            Problem::TooManyAliases(limit) if *limit < LIMITS.alias_bytes => {
                format!("alias expansion exceeds the limit of {MAX_EXPANSION} times the size of the document")
            }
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

impl Reader<'_> {
    fn text(&self) -> &str {
        self.masked.map_or(&self.source.text, |masked| &masked.text)
    }

    fn documents(&self, pieces: &[Piece]) -> Batch<Manifests> {
        self.batch(
            pieces,
            |piece| piece.read(self.text(), LIMITS),
            |broken, piece| self.source.reconsider(broken, piece),
        )
    }

    /// `None` if the piece is better read whole.
    fn item_by_item<T: Send>(&self, piece: &Piece, take: &(impl Fn(Manifests) -> T + Sync)) -> Option<Vec<Batch<T>>> {
        let list = (piece.bytes.len() > BATCH_BYTES).then(|| List::find(self.text(), piece))??;
        let explain = |broken: &Broken, _: &Piece| match broken.error.problem {
            Problem::UnknownAlias => {
                let message =
                    "an alias has no anchor in its own item, as it must in a List of over 64 MiB; write the value out";
                Err(self.source.error_at(broken.error.offset, message))
            }
            _ => Err(self.source.explain(broken)),
        };
        let read = |items| self.batch(items, |item| list.read(self.text(), item), explain).map(take);
        let batches: Vec<_> = batches(&list.items).into_par_iter().map(read).collect();
        // An item may be sound in the whole list, as when its alias has the anchor in another.
        (piece.bytes.len() > MAX_DOCUMENT_BYTES || batches.iter().all(|batch| !batch.is_faulty)).then_some(batches)
    }

    fn batch(
        &self,
        pieces: &[Piece],
        read: impl Fn(&Piece) -> Vec<Result<Document, Broken>>,
        when_broken: impl Fn(&Broken, &Piece) -> Result<Document, Error>,
    ) -> Batch<Manifests> {
        let mut batch = Batch { result: Vec::new(), is_faulty: false };
        for piece in pieces {
            for document in read(piece) {
                batch.is_faulty |= document.as_ref().map_or(true, |document| document.refusal.is_some());
                batch.result.push(match (document, self.masked) {
                    (Ok(document), Some(masked)) => Ok(Document { root: masked.restore(&document.root), ..document }),
                    (Ok(document), None) => Ok(document),
                    (Err(broken), _) => when_broken(&broken, piece),
                });
            }
        }
        batch
    }
}

impl<T> Batch<T> {
    fn map<U>(self, change: impl FnOnce(T) -> U) -> Batch<U> {
        Batch { result: change(self.result), is_faulty: self.is_faulty }
    }
}

/// Runs of pieces that have at most [`BATCH_BYTES`] together. A longer piece is alone.
fn batches(mut pieces: &[Piece]) -> Vec<&[Piece]> {
    let mut batches = Vec::new();
    while let Some(first) = pieces.first() {
        let count = pieces.partition_point(|piece| piece.bytes.end - first.bytes.start <= BATCH_BYTES);
        batches.extend(pieces.split_off(..count.max(1)));
    }
    batches
}
