use std::rc::Rc;

use capi_yaml::{Documents, Limits, Node};

use super::*;

fn read(text: &str) -> (Rc<Node>, Packed) {
    let node = Documents::new(text, Limits { depth: 20, alias_bytes: 1 << 20 }).next().unwrap().unwrap();
    let packed = Packed::new(&node, &Arc::new(text.into()));
    (node, packed)
}

fn assert_same(node: &Node, tree: Tree<'_>) {
    assert_eq!((node.span.clone(), node.is_null()), (tree.span(), tree.is_null()));
    assert_eq!(node.scalar().map(|scalar| scalar.text()), tree.scalar());
    assert_eq!((node.items().len(), node.entries().len()), (tree.items().count(), tree.entries().count()));
    node.items().iter().enumerate().for_each(|(index, item)| assert_same(item, tree.item(index).unwrap()));
    for (entry, packed) in node.entries().iter().zip(tree.entries()) {
        assert_same(&entry.key, packed.key);
        assert_same(&entry.value, tree.entry(entry.name()).unwrap().value);
    }
}

#[test]
fn every_value_keeps_its_text_its_type_and_its_place() {
    let wide = String::from_iter((0..100).rev().map(|number| format!("  key{number}: [{number}]\n")));
    let text = format!(
        "plain: größer\nquoted: '0644'\nescaped: \"a\\tb\"\nblock: |\n  one\n  two\ntyped: [0644, yes, 1.50, ~, 'null', '']\n\
         empty:\non: {{}}\nanchor: &a {{b: [c]}}\nalias: *a\nmerged: {{<<: *a, d: !!binary aGk=}}\nwide:\n{wide}"
    );
    let (node, packed) = read(&text);
    assert_same(&node, packed.root());
    assert_same(&packed.root().unpack(), packed.root());
    let json = serde_json::to_string(&*node).unwrap();
    assert_eq!(serde_json::to_string(&packed.root()).unwrap(), json);
    assert_eq!(serde_json::to_string(&*packed.root().unpack()).unwrap(), json);
    assert!(["key", "key100", "z"].iter().all(|key| packed.root().get("wide").unwrap().entry(key).is_none()));
    assert!(packed.root().get("block").unwrap().get("one").is_none());
}

#[test]
fn neither_aliases_nor_strings_that_the_text_spells_are_copied() {
    let level = |n: usize| format!("a{n}: &a{n} [{}]\n", format!("*a{}, ", n - 1).repeat(9));
    let (_, packed) = read(&format!("a0: &a0 [x, 'y']\n{}", String::from_iter((1..4).map(level))));
    assert_eq!((packed.0.slots.len(), &*packed.0.strings), (1 + 8 + 2 + 27, ""));
}
