//! Running a cell, and running again the part of it that later cells depend on.

use permlog::{Answer, Answers, Error, ErrorKind, Format, Result, Session, Statement, Value};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::host::{self, Page};
use crate::{pictures, remarks};

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "camelCase")]
enum Kind {
    Question,
    Program,
}

#[derive(Deserialize, PartialEq)]
pub struct Cell {
    kind: Kind,
    pub text: String,
}

/// A cell that has run, with each statement that left something behind and how often it was asked for an answer.
#[derive(Deserialize, PartialEq)]
pub struct Trace {
    cell: Cell,
    seed: u32,
    steps: Vec<(usize, usize)>,
}

/// How far a statement got.
#[derive(Default)]
struct Progress {
    is_query: bool,
    asked: usize,
    has_more: bool,
}

/// A page cannot usefully hold a longer answer.
const LONGEST_ANSWER: usize = 1_000_000;

fn answer_event(answer: &Answer, answers: &Answers) -> Result<Json> {
    let text = answer.to_string();
    let kept = &text[..text.floor_char_boundary(LONGEST_ANSWER)];
    let is_cut = kept.len() < text.len();
    let latex = if is_cut { None } else { answers.latest_in(Format::Latex)?.map(|latex| latex.to_string()) };
    let values = answer.value().into_iter().chain(answer.bindings().map(|(_, value)| value));
    let drawable =
        values.filter(|value| !is_cut && pictures::is_drawable(value)).last().map(Value::to_string);
    Ok(json!({ "type": "answer", "text": kept, "isCut": is_cut, "latex": latex, "drawable": drawable }))
}

fn show(
    statement: Statement,
    most: usize,
    session: &mut Session,
    page: &Page,
    got: &mut Progress,
) -> Result<()> {
    let mut answers = session.execute(statement)?;
    got.is_query = answers.is_query();
    while answers.may_have_more() && got.asked < most {
        got.asked += 1;
        let Some(answer) = answers.next().transpose()? else { break };
        page.send(&answer_event(&answer, &answers)?);
    }
    got.has_more = answers.may_have_more();
    Ok(())
}

/// The name that a statement has just defined, if its value has a picture.
fn drawable_name<'a>(statement: &'a str, session: &mut Session) -> Option<&'a str> {
    let name = statement.split_once(":=")?.0.trim();
    let value = name.chars().all(|c| c.is_alphanumeric() || c == '_').then(|| Value::atom(name))?;
    pictures::is_drawable(&session.evaluate(&value).ok()?).then_some(name)
}

/// A cause in another cell is not underlined, so the hint quotes it.
fn quoting_cause(error: Error, own: &str, above: &[Trace]) -> Error {
    let mut others = above.iter().map(|trace| trace.cell.text.as_str()).filter(|&text| text != own);
    let Some(cause) = others.find_map(|text| text[error.span_in(text)?].lines().next()) else { return error };
    let error = remarks::in_page_words(error);
    let hint = error.help().map(|help| format!("\n{help}")).unwrap_or_default();
    error.with_help(format!("it arose at `{cause}`, in a cell above{hint}"))
}

impl Cell {
    fn statements(&self, session: &mut Session) -> Vec<Statement> {
        match self.kind {
            Kind::Question => session.read_questions(&self.text),
            Kind::Program => session.read_program(&self.text),
        }
    }

    /// The cell as part of a script. What it leaves open at its end is closed, or it would swallow the next cell.
    pub fn script(&self, session: &mut Session) -> String {
        let text = match self.kind {
            Kind::Question => session.script_of_questions(&self.text),
            // Only a file's first line may start with `#!`.
            Kind::Program if self.text.starts_with("#!") => format!("% {}", self.text),
            Kind::Program => self.text.clone(),
        };
        let mut last_statement =
            |text: &str| session.read_program(text).iter().rev().find_map(Statement::span);
        let mut stopped = text.clone();
        stopped.insert(last_statement(&text).map_or(0, |span| span.end), '.');
        let closings = [" */", " */ .", "\"."].map(|closing| format!("{text}{closing}"));
        let is_closed = |script: &String| {
            last_statement(&format!("{script}\nnext.")).is_some_and(|span| span.start > script.len())
        };
        [text.clone(), stopped].into_iter().chain(closings).find(is_closed).unwrap_or(text)
    }

    /// Sends what each statement does to the page. `most` limits the answers of each; its last item holds for the
    /// rest. It gives the cell's trace if it left anything behind, and whether that accounts for all that has changed.
    pub fn run(
        self,
        most: &[usize],
        seed: u32,
        above: &[Trace],
        session: &mut Session,
        page: &Page,
    ) -> (Option<Trace>, bool) {
        let (mut steps, mut is_whole) = (Vec::new(), true);
        let mut offsets = remarks::Offsets::new(&self.text);
        for (index, statement) in self.statements(session).into_iter().enumerate() {
            let (span, revision, mut got) = (statement.span(), session.revision(), Progress::default());
            page.send(&json!({ "type": "begin", "span": span.clone().map(|span| offsets.of(span)) }));
            let most = most.get(index).or(most.last()).copied().unwrap_or(usize::MAX);
            let error = show(statement, most, session, page, &mut got).err();
            let failure = error.as_ref().map(Error::kind);
            if let Some(error) = error {
                let remark = remarks::of_error(quoting_cause(error, &self.text, above), &self.text);
                page.send(&json!({ "type": "remark", "remark": remark }));
            }
            // What has filled the memory is dropped, as what is stopped is, or no later cell could run.
            let has_changed = session.revision() != revision;
            let step = (has_changed && failure != Some(ErrorKind::Limit)).then_some((index, got.asked));
            is_whole &= has_changed == step.is_some();
            steps.extend(step);
            let defined = span
                .filter(|_| failure.is_none() && !got.is_query)
                .and_then(|span| drawable_name(&self.text[span], session));
            page.send(&json!({
                "type": "end",
                "isQuery": got.is_query,
                "hasFailed": failure.is_some(),
                "hasMore": got.has_more,
                "defined": defined,
                "step": step,
            }));
            if matches!(failure, Some(ErrorKind::Halted(_))) {
                break;
            }
        }
        ((!steps.is_empty()).then_some(Trace { cell: self, seed, steps }), is_whole)
    }
}

impl Trace {
    /// Its errors were shown when it first ran.
    pub fn replay(&self, session: &mut Session) {
        session.set_control(host::control(self.seed));
        let mut steps = self.steps.iter().peekable();
        for (index, statement) in self.cell.statements(session).into_iter().enumerate() {
            if let Some(&(_, asked)) = steps.next_if(|step| step.0 == index)
                && let Ok(answers) = session.execute(statement)
            {
                answers.take(asked).for_each(drop);
            }
        }
    }
}
