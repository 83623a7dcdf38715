//! Evaluating a template against cloud-init's instance data, of which only the names are known.
//!
//! minijinja's own engine cannot do this: it has no unknown values, and its filters and errors are not Jinja2's.

use std::collections::BTreeSet;

use minijinja::machinery::ast::{self, BinOpKind, CallArg, Expr, Stmt, UnaryOpKind};

use super::{SAMPLE, names};

/// Every combination of this many conditions is tried. Later conditions follow the earlier ones.
pub(super) const MAX_DECISIONS: usize = 3;
/// A deeper expression counts as unknown, which keeps the stack small.
const MAX_DEPTH: usize = 64;

/// What all fields of a config share.
pub(super) struct Scope<'s> {
    /// The names that any statement may assign to.
    pub(super) assigned: BTreeSet<&'s str>,
    /// Whether no other name can have been assigned.
    pub(super) is_complete: bool,
    pub(super) remaining_steps: usize,
}

/// Something that a template uses, and cloud-init lacks.
pub(crate) struct Lack {
    pub(crate) kind: LackKind,
    /// Whether rendering stops. Otherwise a marker is printed in place of the value.
    pub(crate) is_fatal: bool,
    /// Whether every machine gets there.
    pub(crate) is_certain: bool,
    pub(super) offset: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum LackKind {
    Variable,
    KeyOfV1,
    /// A key with a hyphen, which Jinja takes for a subtraction.
    HyphenatedKey,
    Filter,
    Test,
    /// Another template, to include, import or extend.
    Template,
}

impl Lack {
    /// The one to report; the earlier, if they are equally grave.
    pub(super) fn graver(earlier: Option<Self>, later: Option<Self>) -> Option<Self> {
        let gravity = |lack: &Option<Self>| lack.as_ref().map(|lack| (lack.is_fatal, lack.is_certain));
        if gravity(&later) > gravity(&earlier) { later } else { earlier }
    }
}

/// What is known of a value.
enum Value {
    Unknown,
    /// The dictionary `v1`.
    V1,
    /// One of the strings in `v1`.
    Fact,
    Text(String),
    Bool(bool),
    Undefined {
        kind: LackKind,
        name: String,
        offset: usize,
    },
}

/// One way through a template.
pub(super) struct Evaluation<'t> {
    source: &'t str,
    /// Each bit decides one condition that only the machine knows.
    way: usize,
    /// The text of those conditions, so that one which is repeated is decided the same way.
    conditions: Vec<&'t str>,
    /// How many such conditions enclose the current place.
    doubts: usize,
    depth: usize,
    pub(super) output: String,
    pub(super) lack: Option<Lack>,
    /// Whether the output is right but for the instance data in it.
    pub(super) is_exact: bool,
    /// Whether whole blocks of the output are unknown.
    pub(super) is_opaque: bool,
    pub(super) lacks_line_break: bool,
    pub(super) has_literal: bool,
}

impl<'t> Evaluation<'t> {
    pub(super) fn run(template: &Stmt<'_>, source: &'t str, way: usize, scope: &mut Scope<'_>) -> Self {
        let mut run = Self {
            source,
            way,
            conditions: Vec::new(),
            doubts: 0,
            depth: 0,
            output: String::new(),
            lack: None,
            is_exact: true,
            is_opaque: false,
            lacks_line_break: false,
            has_literal: false,
        };
        run.statement(template, scope);
        run
    }

    /// How many conditions were met that only the machine knows, counted to one past [`MAX_DECISIONS`].
    pub(super) fn decisions(&self) -> usize {
        self.conditions.len()
    }

    /// Decides the condition that ends at an offset.
    fn decide(&mut self, end: u32) -> bool {
        let before = self.source.get(..end as usize).unwrap_or_default();
        let condition = before.rsplit_once('{').map_or(before, |(_, tag)| tag).trim_start_matches(['%', '-', '+', ' ']);
        let index = self.conditions.iter().position(|known| *known == condition).unwrap_or_else(|| {
            if self.conditions.len() <= MAX_DECISIONS {
                self.conditions.push(condition);
            }
            self.conditions.len() - 1
        });
        self.way >> (index % MAX_DECISIONS) & 1 == 0
    }

    fn statements(&mut self, statements: &[Stmt<'_>], scope: &mut Scope<'_>) {
        for statement in statements {
            if scope.remaining_steps == 0 {
                return;
            }
            scope.remaining_steps -= 1;
            self.statement(statement, scope);
        }
    }

    fn statement(&mut self, statement: &Stmt<'_>, scope: &mut Scope<'_>) {
        match statement {
            Stmt::Template(template) => self.statements(&template.children, scope),
            Stmt::EmitRaw(text) => self.print_text(text.raw, text.span().start_offset as usize, scope),
            Stmt::EmitExpr(tag) => {
                let value = self.value(&tag.expr, scope);
                self.note_printed(&value, scope);
                self.has_literal |= matches!(value, Value::Text(_));
                self.print(if let Value::Text(text) = &value { text } else { SAMPLE }, scope);
            }
            Stmt::IfCond(first) => self.branch(first, scope),
            Stmt::ForLoop(each) => self.repeat(each, scope),
            Stmt::Set(set) => _ = self.value(&set.expr, scope),
            Stmt::Do(call) => _ = self.call(&call.call, scope),
            Stmt::WithBlock(with) => {
                with.assignments.iter().for_each(|(_, value)| _ = self.value(value, scope));
                self.statements(&with.body, scope);
            }
            Stmt::Block(block) => self.statements(&block.body, scope),
            Stmt::AutoEscape(block) => self.statements(&block.body, scope),
            Stmt::SetBlock(block) => {
                let output = std::mem::take(&mut self.output);
                self.statements(&block.body, scope);
                // The variable's text is lost, and may be printed later.
                (self.output, self.is_exact) = (output, false);
            }
            Stmt::FilterBlock(block) => {
                self.value(&block.filter, scope);
                self.statements(&block.body, scope);
                self.is_opaque = true;
            }
            Stmt::Macro(_) => {}
            Stmt::CallBlock(_) => self.is_opaque = true,
            Stmt::Include(tag) => self.fail(LackKind::Template, tag.span().start_offset as usize),
            Stmt::Import(tag) => self.fail(LackKind::Template, tag.span().start_offset as usize),
            Stmt::FromImport(tag) => self.fail(LackKind::Template, tag.span().start_offset as usize),
            Stmt::Extends(tag) => self.fail(LackKind::Template, tag.span().start_offset as usize),
        }
    }

    /// A chain of `elif` is followed in a loop, since it may be long.
    fn branch(&mut self, first: &ast::IfCond<'_>, scope: &mut Scope<'_>) {
        let (doubts, mut current) = (self.doubts, first);
        loop {
            let is_true = self.value(&current.expr, scope).truth().unwrap_or_else(|| {
                self.doubts += 1;
                self.decide(current.expr.span().end_offset)
            });
            match &current.false_body[..] {
                _ if is_true => break self.statements(&current.true_body, scope),
                [Stmt::IfCond(next)] => current = next,
                otherwise => break self.statements(otherwise, scope),
            }
        }
        self.doubts = doubts;
    }

    /// A loop runs twice or not at all.
    fn repeat(&mut self, each: &ast::ForLoop<'_>, scope: &mut Scope<'_>) {
        if let Value::Undefined { .. } = self.value(&each.iter, scope) {
            return self.statements(&each.else_body, scope);
        }
        let has_items = matches!(&each.iter, Expr::List(list) if !list.items.is_empty()) && each.filter_expr.is_none();
        (self.doubts, self.is_exact) = (self.doubts + 1, false);
        if has_items || self.decide(each.iter.span().end_offset) {
            each.filter_expr.iter().for_each(|filter| _ = self.value(filter, scope));
            let rounds = if self.depth < MAX_DECISIONS { 2 } else { 1 };
            self.depth += 1;
            (0..rounds).for_each(|_| self.statements(&each.body, scope));
            self.depth -= 1;
        } else {
            self.statements(&each.else_body, scope);
        }
        self.doubts -= 1;
    }

    /// cloud-init sets `trim_blocks`, which removes a line break after a block tag or a comment. Jinja2 keeps the one
    /// after `{% raw %}`, and minijinja would not.
    fn print_text(&mut self, text: &str, offset: usize, scope: &mut Scope<'_>) {
        let before = self.source.get(..offset).unwrap_or_default();
        let is_after_raw = |tag: &str| {
            let opening = tag.trim_end().strip_suffix("raw").map(|tag| tag.trim_end().trim_end_matches(['-', '+']));
            opening.is_some_and(|opening| opening.ends_with("{%"))
        };
        let tag = before.strip_suffix("%}").or(before.strip_suffix("#}"));
        let trims = tag.is_some_and(|tag| !tag.ends_with('+') && !is_after_raw(tag));
        let trimmed = text.strip_prefix('\n').or(text.strip_prefix("\r\n")).filter(|_| trims);
        self.lacks_line_break |= trimmed.is_some();
        self.print(trimmed.unwrap_or(text), scope);
    }

    fn print(&mut self, text: &str, scope: &mut Scope<'_>) {
        scope.remaining_steps = scope.remaining_steps.saturating_sub(text.len() / 16);
        self.output.push_str(text);
    }

    fn value(&mut self, expression: &Expr<'_>, scope: &mut Scope<'_>) -> Value {
        if self.depth >= MAX_DEPTH || scope.remaining_steps == 0 {
            return Value::Unknown;
        }
        (self.depth, scope.remaining_steps) = (self.depth + 1, scope.remaining_steps - 1);
        let value = self.compute(expression, scope);
        self.depth -= 1;
        value
    }

    fn compute(&mut self, expression: &Expr<'_>, scope: &mut Scope<'_>) -> Value {
        let end = expression.span().end_offset as usize;
        match expression {
            Expr::Var(variable) => variable_value(variable.id, end, scope),
            Expr::Const(constant) => match constant.value.as_str() {
                Some(text) => {
                    scope.remaining_steps = scope.remaining_steps.saturating_sub(text.len() / 16);
                    Value::Text(text.into())
                }
                None => Value::Bool(constant.value.is_true()),
            },
            Expr::GetAttr(access) => self.defined(&access.expr, scope).member(access.name, end),
            Expr::GetItem(access) => {
                match (self.defined(&access.expr, scope), self.value(&access.subscript_expr, scope)) {
                    (holder, Value::Text(key)) => holder.member(&key.replace('-', "_"), end),
                    _ => Value::Unknown,
                }
            }
            Expr::Slice(slice) => {
                self.defined(&slice.expr, scope);
                Value::Unknown
            }
            Expr::Call(call) => self.call(call, scope),
            Expr::Filter(filter) => self.filter(filter, end, scope),
            Expr::Test(test) => {
                let value = self.value(&test.expr, scope);
                self.arguments(&test.args, scope);
                if !names::is_test(test.name) {
                    self.fail(LackKind::Test, end);
                }
                match (value, test.name) {
                    (Value::Undefined { .. }, "defined" | "undefined") => Value::Bool(test.name == "undefined"),
                    _ => Value::Unknown,
                }
            }
            Expr::UnaryOp(operation) => match operation.op {
                UnaryOpKind::Not => {
                    self.value(&operation.expr, scope).truth().map_or(Value::Unknown, |is| Value::Bool(!is))
                }
                UnaryOpKind::Neg => {
                    self.defined(&operation.expr, scope);
                    Value::Unknown
                }
            },
            Expr::BinOp(operation) => self.operation(operation, scope),
            Expr::Compare(chain) => {
                self.value(&chain.expr, scope);
                Value::Unknown
            }
            Expr::IfExpr(choice) => match (self.value(&choice.test_expr, scope).truth(), &choice.false_expr) {
                (Some(true), _) => self.value(&choice.true_expr, scope),
                (Some(false), Some(otherwise)) => self.value(otherwise, scope),
                (Some(false), None) => Value::Text(String::new()),
                (None, otherwise) => self.in_doubt(otherwise.iter().chain([&choice.true_expr]), scope),
            },
            Expr::List(list) => self.each(&list.items, scope),
            Expr::Tuple(tuple) => self.each(&tuple.items, scope),
            Expr::Map(map) => self.each(map.keys.iter().chain(&map.values), scope),
        }
    }

    fn operation(&mut self, operation: &ast::BinOp<'_>, scope: &mut Scope<'_>) -> Value {
        let left = self.value(&operation.left, scope);
        if let BinOpKind::ScAnd | BinOpKind::ScOr = operation.op {
            return match left.truth() {
                Some(is_true) if is_true == matches!(operation.op, BinOpKind::ScOr) => left,
                Some(_) => self.value(&operation.right, scope),
                None => self.in_doubt([&operation.right], scope),
            };
        }
        let right = self.value(&operation.right, scope);
        match (&operation.op, left, right) {
            (BinOpKind::Concat | BinOpKind::Add, Value::Text(left), Value::Text(right)) => {
                return Value::Text(left + &right);
            }
            (BinOpKind::Concat, left, right) => [left, right].iter().for_each(|side| self.note_printed(side, scope)),
            (BinOpKind::Eq | BinOpKind::Ne, Value::Undefined { .. }, Value::Text(_) | Value::Bool(_)) => {
                return Value::Bool(matches!(operation.op, BinOpKind::Ne));
            }
            (BinOpKind::Eq | BinOpKind::Ne | BinOpKind::In, ..) => {}
            // `%` also formats a string, which takes any value.
            (BinOpKind::Rem, left, _) => self.need(&left, scope),
            (BinOpKind::Sub, _, Value::Fact) => {
                self.fail(LackKind::HyphenatedKey, operation.right.span().end_offset as usize);
            }
            (_, left, right) => [left, right].iter().for_each(|side| self.need(side, scope)),
        }
        Value::Unknown
    }

    fn filter(&mut self, filter: &ast::Filter<'_>, end: usize, scope: &mut Scope<'_>) -> Value {
        let input = filter.expr.as_ref().map_or(Value::Unknown, |input| self.value(input, scope));
        let argument = self.arguments(&filter.args, scope);
        if !names::is_filter(filter.name) {
            self.fail(LackKind::Filter, end);
        }
        match (filter.name, input, argument) {
            ("default" | "d", Value::Undefined { .. }, argument) => argument.unwrap_or(Value::Text(String::new())),
            ("default" | "d", ..) => Value::Unknown,
            // The separator shows only if the list has several items.
            ("join", Value::Unknown, Some(Value::Text(separator))) => {
                self.is_exact = false;
                Value::Text([SAMPLE, &separator, SAMPLE].concat())
            }
            (_, input, _) => {
                self.note_printed(&input, scope);
                self.is_exact &= !matches!(input, Value::Text(_));
                Value::Unknown
            }
        }
    }

    fn call(&mut self, call: &ast::Call<'_>, scope: &mut Scope<'_>) -> Value {
        self.defined(&call.expr, scope);
        self.arguments(&call.args, scope);
        self.is_exact = false;
        Value::Unknown
    }

    /// Evaluates all arguments, and gives the first if it is positional.
    fn arguments(&mut self, arguments: &[CallArg<'_>], scope: &mut Scope<'_>) -> Option<Value> {
        let mut first = None;
        for argument in arguments {
            let (CallArg::Pos(expression)
            | CallArg::Kwarg(_, expression)
            | CallArg::PosSplat(expression)
            | CallArg::KwargSplat(expression)) = argument;
            let value = self.value(expression, scope);
            first.get_or_insert(if let CallArg::Pos(_) = argument { value } else { Value::Unknown });
        }
        first
    }

    fn each<'e>(&mut self, items: impl IntoIterator<Item = &'e Expr<'e>>, scope: &mut Scope<'_>) -> Value {
        items.into_iter().for_each(|item| _ = self.value(item, scope));
        Value::Unknown
    }

    /// Evaluates expressions that only some machines get to.
    fn in_doubt<'e>(&mut self, items: impl IntoIterator<Item = &'e Expr<'e>>, scope: &mut Scope<'_>) -> Value {
        (self.doubts, self.is_exact) = (self.doubts + 1, false);
        self.each(items, scope);
        self.doubts -= 1;
        Value::Unknown
    }

    /// The value of an expression that is used in a way which an undefined value does not allow.
    fn defined(&mut self, expression: &Expr<'_>, scope: &mut Scope<'_>) -> Value {
        let value = self.value(expression, scope);
        self.need(&value, scope);
        value
    }

    fn need(&mut self, value: &Value, scope: &Scope<'_>) {
        self.note_undefined(value, true, scope);
    }

    fn note_printed(&mut self, value: &Value, scope: &Scope<'_>) {
        self.note_undefined(value, false, scope);
    }

    fn note_undefined(&mut self, value: &Value, is_fatal: bool, scope: &Scope<'_>) {
        let Value::Undefined { kind, name, offset } = value else { return };
        let (before, after) = (self.source.get(..*offset), self.source.get(offset + name.len()..));
        let is_letter = |character: char| character.is_ascii_alphanumeric();
        let is_hyphenated =
            before.and_then(|text| text.strip_suffix('-')).is_some_and(|text| text.ends_with(is_letter))
                || after.and_then(|text| text.strip_prefix('-')).is_some_and(|text| text.starts_with(is_letter));
        let is_certain = self.doubts == 0 && (scope.is_complete || is_hyphenated || *kind != LackKind::Variable);
        let kind = if is_hyphenated { LackKind::HyphenatedKey } else { *kind };
        self.note(Lack { kind, is_fatal, is_certain, offset: *offset });
    }

    fn fail(&mut self, kind: LackKind, offset: usize) {
        self.note(Lack { kind, is_fatal: true, is_certain: self.doubts == 0, offset });
    }

    fn note(&mut self, lack: Lack) {
        self.lack = Lack::graver(self.lack.take(), Some(lack));
    }
}

/// The value of the variable whose name ends at an offset.
fn variable_value(name: &str, end: usize, scope: &Scope<'_>) -> Value {
    match name {
        _ if scope.assigned.contains(name) => Value::Unknown,
        "v1" => Value::V1,
        _ if names::V1_KEYS.contains(&name) => Value::V1.member(name, end),
        _ if names::is_other_variable(name) => Value::Unknown,
        _ => Value::Undefined { kind: LackKind::Variable, name: name.into(), offset: end.saturating_sub(name.len()) },
    }
}

impl Value {
    fn truth(&self) -> Option<bool> {
        match self {
            Self::Unknown | Self::Fact => None,
            Self::V1 => Some(true),
            Self::Text(text) => Some(!text.is_empty()),
            Self::Bool(value) => Some(*value),
            Self::Undefined { .. } => Some(false),
        }
    }

    /// The member whose name ends at an offset.
    fn member(&self, name: &str, end: usize) -> Self {
        match (self, name) {
            (Self::V1, "public_ssh_keys" | "_beta_keys") => Self::Unknown,
            (Self::V1, _) if names::V1_KEYS.contains(&name) => Self::Fact,
            (Self::V1, _) if !names::is_dictionary_method(name) => {
                Self::Undefined { kind: LackKind::KeyOfV1, name: name.into(), offset: end.saturating_sub(name.len()) }
            }
            _ => Self::Unknown,
        }
    }
}
