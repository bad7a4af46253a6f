//! From XML to routines.

use std::collections::BTreeMap;

use coinop::{Element, Error, Result, Text};

use super::MOST_PARAMETERS;
use super::expression::Expression;
use super::look::Look;
use super::pattern::{Basis, Command, Figure, Launch, Quantity, Reference, Routine};

const MOST_TOPS: usize = 16;
/// Leaves routines and commands room to be numbered in 16 bits.
const MOST_COMMANDS: usize = 20_000;
/// The elements that can be labelled and referred to.
const DEFINITIONS: [&str; 3] = ["action", "bullet", "fire"];

/// What each element may hold, in lower case. Those not listed hold none.
const CONTENTS: [(&str, &str); 11] = [
    ("bulletml", "bullet action fire"),
    (
        "action",
        "repeat fire fireref wait vanish changedirection changespeed accel action actionref",
    ),
    ("fire", "direction speed bullet bulletref"),
    ("bullet", "direction speed action actionref"),
    ("repeat", "times action actionref"),
    ("changedirection", "direction term"),
    ("changespeed", "speed term"),
    ("accel", "horizontal vertical term"),
    ("bulletref", "param"),
    ("actionref", "param"),
    ("fireref", "param"),
];

/// A file's routines, and which of them are `top` actions.
pub(super) fn compile(text: &Text) -> Result<(Vec<Routine>, Vec<u16>)> {
    let root = Element::parse(text)?;
    let mut compiler = Compiler {
        text,
        is_horizontal: false,
        definitions: Vec::new(),
        labels: BTreeMap::new(),
        tops: Vec::new(),
        commands: 0,
    };
    if !root.is("bulletml") {
        return Err(compiler.error(&root, format!("<{}> should be <bulletml>", root.name)));
    }
    compiler.is_horizontal = compiler.kind(&root, &["none", "vertical", "horizontal"])? == 2;
    compiler.survey(&root)?;
    if !(1..=MOST_TOPS).contains(&compiler.tops.len()) {
        let cause =
            format!("a pattern needs 1 to {MOST_TOPS} actions whose label starts with `top`");
        return Err(compiler.error(&root, cause));
    }
    // Compiling one routine may add others to the list: the bullets written inside it.
    let mut routines = Vec::new();
    while let Some(&element) = compiler.definitions.get(routines.len()) {
        routines.push(compiler.routine(element, routines.len() as u16)?);
    }
    Ok((routines, compiler.tops))
}

struct Compiler<'a> {
    text: &'a Text,
    is_horizontal: bool,
    /// The element that each routine is made from.
    definitions: Vec<&'a Element>,
    /// Routines by element name and label.
    labels: BTreeMap<(&'static str, &'a str), u16>,
    tops: Vec<u16>,
    commands: usize,
}

impl<'a> Compiler<'a> {
    /// Checks that every element is in its place, and numbers those with labels.
    fn survey(&mut self, element: &'a Element) -> Result<()> {
        let name = DEFINITIONS.into_iter().find(|name| element.is(name));
        if let Some((name, label)) = name.zip(element.attribute("label").map(str::trim)) {
            let routine = self.define(element)?;
            self.labels.insert((name, label), routine);
            if name == "action" && label.to_ascii_lowercase().starts_with("top") {
                self.tops.push(routine);
            }
        }
        let allowed = CONTENTS.iter().find(|(name, _)| element.is(name)).map_or("", |row| row.1);
        for child in &element.children {
            if !allowed.split(' ').any(|name| child.is(name)) {
                let cause = format!("<{}> cannot be inside <{}>", child.name, element.name);
                return Err(self.error(child, cause));
            }
            self.survey(child)?;
        }
        Ok(())
    }

    fn define(&mut self, element: &'a Element) -> Result<u16> {
        self.count(element)?;
        self.definitions.push(element);
        Ok(self.definitions.len() as u16 - 1)
    }

    fn count(&mut self, element: &Element) -> Result<()> {
        self.commands += 1;
        if self.commands > MOST_COMMANDS {
            return Err(
                self.error(element, format!("a pattern has at most {MOST_COMMANDS} commands"))
            );
        }
        Ok(())
    }

    fn routine(&mut self, element: &'a Element, number: u16) -> Result<Routine> {
        let mut routine = Routine::default();
        if !element.is("bullet") {
            self.emit(element, &mut routine.commands)?;
            return Ok(routine);
        }
        self.emit_actions(element, &mut routine.commands)?;
        let fires = routine.commands.iter().any(|step| matches!(step.0, Command::Fire { .. }));
        routine.look = Look::of(element.attribute("label").unwrap_or_default(), number, fires);
        routine.launch = self.launch(element)?;
        Ok(routine)
    }

    fn emit_actions(&mut self, parent: &'a Element, code: &mut Vec<(Command, u32)>) -> Result<()> {
        let mut actions = parent.children.iter().filter(|c| c.is("action") || c.is("actionRef"));
        actions.try_for_each(|action| self.emit(action, code))
    }

    /// Appends the commands that `element` stands for.
    fn emit(&mut self, element: &'a Element, code: &mut Vec<(Command, u32)>) -> Result<()> {
        self.count(element)?;
        let line = element.line as u32;
        let command = match element.name.to_ascii_lowercase().as_str() {
            "action" => {
                return element.children.iter().try_for_each(|child| self.emit(child, code));
            }
            "accel" => return self.emit_accel(element, code),
            "repeat" => {
                code.push((Command::Repeat(self.number(self.part(element, "times")?)?), line));
                let body = code.len() as u16;
                self.emit_actions(element, code)?;
                Command::Again(body)
            }
            "fire" => {
                Command::Fire { launch: self.launch(element)?, bullet: self.bullet(element)? }
            }
            "actionref" => Command::Call(self.reference(element, "action")?),
            "fireref" => Command::Call(self.reference(element, "fire")?),
            "changedirection" => {
                let goal = self.direction(self.part(element, "direction")?)?;
                self.change(element, Quantity::Direction, goal)?
            }
            "changespeed" => {
                let goal = self.figure(self.part(element, "speed")?)?;
                self.change(element, Quantity::Speed, goal)?
            }
            "wait" => Command::Wait(self.number(element)?),
            // `survey` lets nothing else through.
            _ => Command::Vanish,
        };
        code.push((command, line));
        Ok(())
    }

    /// A horizontal file is turned a quarter anticlockwise, so that its left is down the field.
    fn emit_accel(&self, accel: &Element, code: &mut Vec<(Command, u32)>) -> Result<()> {
        let (along_x, along_y) = if self.is_horizontal {
            ("vertical", "horizontal")
        } else {
            ("horizontal", "vertical")
        };
        for (name, quantity) in [(along_x, Quantity::DriftX), (along_y, Quantity::DriftY)] {
            let Some(part) = accel.child(name) else { continue };
            let mut goal = self.figure(part)?;
            if self.is_horizontal && quantity == Quantity::DriftY {
                goal.value = goal.value.negated();
            }
            code.push((self.change(accel, quantity, goal)?, accel.line as u32));
        }
        Ok(())
    }

    fn change(&self, element: &Element, quantity: Quantity, goal: Figure) -> Result<Command> {
        Ok(Command::Change { quantity, goal, term: self.number(self.part(element, "term")?)? })
    }

    fn bullet(&mut self, fire: &'a Element) -> Result<Reference> {
        match fire.child("bulletRef") {
            Some(reference) => self.reference(reference, "bullet"),
            None => {
                let routine = self.define(self.part(fire, "bullet")?)?;
                Ok(Reference { routine, parameters: None })
            }
        }
    }

    fn reference(&self, element: &'a Element, name: &'static str) -> Result<Reference> {
        let label = element.attribute("label").unwrap_or_default().trim();
        let missing = || self.error(element, format!("no <{name}> has the label `{label}`"));
        let &routine = self.labels.get(&(name, label)).ok_or_else(missing)?;
        if element.children.len() > MOST_PARAMETERS {
            let cause = format!("a reference has at most {MOST_PARAMETERS} parameters");
            return Err(self.error(element, cause));
        }
        let parameters = element.children.iter().map(|parameter| self.number(parameter));
        Ok(Reference { routine, parameters: Some(parameters.collect::<Result<_>>()?) })
    }

    fn launch(&self, element: &Element) -> Result<Launch> {
        Ok(Launch {
            direction: element.child("direction").map(|part| self.direction(part)).transpose()?,
            speed: element.child("speed").map(|part| self.figure(part)).transpose()?,
        })
    }

    fn direction(&self, element: &Element) -> Result<Figure> {
        let kind = self.kind(element, &["aim", "absolute", "relative", "sequence"])?;
        let basis = [Basis::Aim, Basis::Absolute, Basis::Relative, Basis::Sequence][kind];
        let mut value = self.number(element)?;
        if self.is_horizontal && basis == Basis::Absolute {
            value = value.minus(Expression::Number(90.0));
        }
        Ok(Figure { basis, value })
    }

    fn figure(&self, element: &Element) -> Result<Figure> {
        let kind = self.kind(element, &["absolute", "relative", "sequence"])?;
        let basis = [Basis::Absolute, Basis::Relative, Basis::Sequence][kind];
        Ok(Figure { basis, value: self.number(element)? })
    }

    /// Which of `kinds` the `type` attribute names. The first is the default.
    fn kind(&self, element: &Element, kinds: &[&str]) -> Result<usize> {
        let written = element.attribute("type").map_or(kinds[0], str::trim);
        kinds.iter().position(|kind| kind.eq_ignore_ascii_case(written)).ok_or_else(|| {
            self.error(
                element,
                format!("the type `{written}` should be one of {}", kinds.join(", ")),
            )
        })
    }

    fn number(&self, element: &Element) -> Result<Expression> {
        Expression::parse(&element.text).map_err(|cause| self.error(element, cause))
    }

    fn part<'e>(&self, element: &'e Element, name: &str) -> Result<&'e Element> {
        let missing = || self.error(element, format!("<{}> needs a <{name}>", element.name));
        element.child(name).ok_or_else(missing)
    }

    fn error(&self, element: &Element, cause: String) -> Error {
        self.text.error_at(element.line, cause)
    }
}
