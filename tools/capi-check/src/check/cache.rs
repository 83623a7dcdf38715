//! What one thread keeps from one object to the next. It is bounded, and no result depends on it.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use capi_engine::Memo;

use crate::classes::Blueprint;
use crate::revision::{Object, ObjectId, Side};

const MAX_JSON_BYTES: usize = 1 << 20;
const MAX_MEMOS: usize = 256;

#[derive(Default)]
pub(super) struct Cache {
    /// An object is looked up by several policies, and for several of its neighbours.
    json: RefCell<HashMap<ObjectId, Rc<str>>>,
    json_bytes: Cell<usize>,
    memos: RefCell<HashMap<(Side, usize), Rc<Memo>>>,
}

impl Cache {
    pub(super) fn json(&self, object: &Object) -> Rc<str> {
        let mut known = self.json.borrow_mut();
        if let Some(json) = known.get(&object.id) {
            return Rc::clone(json);
        }
        if self.json_bytes.get() > MAX_JSON_BYTES {
            known.clear();
            self.json_bytes.set(0);
        }
        let json = Rc::<str>::from(object.json());
        self.json_bytes.set(self.json_bytes.get() + json.len());
        known.insert(object.id, Rc::clone(&json));
        json
    }

    /// Where the policies keep what they work out from a class and its templates, for all its Clusters.
    pub(super) fn memo(&self, blueprint: &Blueprint<'_>) -> Option<Rc<Memo>> {
        // Only the Cluster for which such a template is read is counted as lacking a referent, so each has to read it.
        if blueprint.has_unclear_template {
            return None;
        }
        let (mut memos, key) = (self.memos.borrow_mut(), (blueprint.class.id.side, blueprint.number));
        if memos.len() >= MAX_MEMOS && !memos.contains_key(&key) {
            memos.clear();
        }
        Some(Rc::clone(memos.entry(key).or_default()))
    }
}
