//! One step of arithmetic, written out so that a reader can follow it.

use std::ops::Range;

use crate::draft::Kind;
use crate::draft::mention::Mention;
use crate::draft::note::{Comparison, Note, Remark};
use crate::text::{Dimension, Quantity, with_separators};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Difference,
    /// From the first to the second, as a share of the first.
    Change,
    Share,
    Sum,
    Quotient,
}

#[derive(Clone, Debug)]
pub struct Operand {
    pub amount: Quantity,
    pub words: String,
    /// Absent for a figure of the draft that no source has.
    pub fact: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Worked {
    /// For a change, the earlier comes first.
    pub operands: Vec<Operand>,
    pub is_change: bool,
    pub is_right: bool,
    /// Its operands stand in the sentence itself.
    pub is_own: bool,
    pub result: String,
    pub working: String,
}

impl Worked {
    pub fn note(&self, comparison: Comparison, mention: &Mention) -> Note {
        self.note_on(comparison, mention.amount.span.clone())
    }

    pub fn note_on(&self, comparison: Comparison, span: Range<usize>) -> Note {
        let remark = match (self.is_right, self.is_own) {
            (true, _) if self.operands.iter().any(|it| it.fact.is_none()) => Remark::NotFound,
            (true, _) => Remark::Recomputes,
            (false, true) => Remark::ContradictsItself,
            (false, false) => Remark::DoesNotRecompute,
        };
        let note = Note {
            working: Some(self.working.clone()),
            ..Note::new(Kind::Arithmetic, remark, span)
        };
        note.beside(&self.result)
            .citing(comparison.lines, self.operands.iter().filter_map(|it| it.fact))
    }
}

pub fn operand(comparison: Comparison, fact: usize) -> Operand {
    let given = &comparison.lines.facts[fact];
    Operand { amount: given.amount.clone(), words: given.words.clone(), fact: Some(fact) }
}

/// Whether the result could be right of any figures that round to these.
pub fn within_rounding(operation: Operation, operands: &[Operand], result: &Quantity) -> bool {
    let ends = |it: &Operand| {
        it.amount.rounded_from().map(|size| Operand {
            amount: Quantity::worked_out(size, it.amount.unit.dimension),
            ..it.clone()
        })
    };
    let ([a, b], [c, d]) = (ends(&operands[0]), ends(&operands[1]));
    let [one, other] = [[a, d], [b, c]].map(|pair| apply_to(operation, &pair).unwrap_or(0.0));
    let nearest = result.size().clamp(one.min(other), one.max(other));
    nearest == result.size() || result.prints(&Quantity::worked_out(nearest, result.unit.dimension))
}

pub fn apply_to(operation: Operation, operands: &[Operand]) -> Option<f64> {
    let (a, b) = (operands.first()?.amount.size(), operands.get(1)?.amount.size());
    let result = match operation {
        Operation::Difference => (b - a).abs(),
        Operation::Change => 100.0 * (b - a).abs() / a,
        Operation::Share => 100.0 * a.min(b) / a.max(b),
        Operation::Sum => a + b,
        Operation::Quotient => a / b,
    };
    result.is_finite().then_some(result)
}

pub fn apply(operation: Operation, operands: [Operand; 2], claimed: &Quantity) -> Option<Worked> {
    let [first, second] = &operands;
    let (kind, wanted) = (first.amount.unit.dimension, claimed.unit.dimension);
    let is_like = kind == second.amount.unit.dimension;
    let is_sound = match operation {
        Operation::Change => is_like && wanted == Dimension::Percent,
        Operation::Share => is_like && wanted == Dimension::Percent && kind != Dimension::Percent,
        Operation::Difference if wanted == Dimension::PercentagePoints => {
            is_like && kind == Dimension::Percent
        }
        Operation::Difference | Operation::Sum => is_like && kind == wanted,
        Operation::Quotient => {
            is_like || (kind == wanted && second.amount.unit.dimension == Dimension::Count)
        }
    };
    let value = apply_to(operation, &operands).filter(|_| is_sound)?;
    let (a, b) = (&first.words, &second.words);
    let (large, small) = if first.amount.size() > second.amount.size() { (a, b) } else { (b, a) };
    let sum = match operation {
        Operation::Difference => format!("{large} − {small}"),
        Operation::Change => format!("({large} − {small}) ÷ {a}"),
        Operation::Share => format!("{small} ÷ {large}"),
        Operation::Sum => format!("{a} + {b}"),
        Operation::Quotient => format!("{a} ÷ {b}"),
    };
    Some(worked(
        value,
        sum,
        operands.to_vec(),
        claimed,
        matches!(operation, Operation::Change | Operation::Difference),
    ))
}

pub fn worked(
    value: f64,
    sum: String,
    operands: Vec<Operand>,
    claimed: &Quantity,
    is_change: bool,
) -> Worked {
    let in_its_unit =
        if claimed.size() > 0.0 { value * claimed.value.abs() / claimed.size() } else { value };
    let result = match claimed.unit.dimension {
        Dimension::Percent => format!("{}%", with_separators(value, 1)),
        Dimension::PercentagePoints => format!("{} points", with_separators(value, 2)),
        Dimension::Money(_) => {
            let sign =
                operands.iter().find_map(|it| it.words.chars().find(|c| "£$€¥₹".contains(*c)));
            let (scale, name) = if value >= 1e9 {
                (1e9, " billion")
            } else if value >= 1e6 {
                (1e6, " million")
            } else {
                (1.0, "")
            };
            format!(
                "{}{}{name}",
                sign.map(String::from).unwrap_or_default(),
                with_separators(value / scale, 2)
            )
        }
        _ => with_separators(in_its_unit, 2),
    };
    let is_right = claimed.prints(&Quantity::worked_out(value, claimed.unit.dimension));
    Worked {
        working: format!("{sum} = {result}"),
        result,
        operands,
        is_change,
        is_right,
        is_own: false,
    }
}
