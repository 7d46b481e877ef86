//! permlog's public API for the page's worker. Requests, events and replies are JSON, typed for the page in
//! `src/engine/protocol.ts`.

mod cells;
mod host;
mod pictures;
mod questions;
mod remarks;

use std::rc::Rc;

use cells::{Cell, Trace};
use host::Page;
use permlog::{ProductOrder, Result, Session};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::*;

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Order {
    LeftToRight,
    RightToLeft,
}

/// The state that a job starts from.
#[derive(Default, Deserialize)]
struct Context {
    order: Option<Order>,
    /// What the cells above have left behind.
    history: Vec<Trace>,
}

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
enum Job {
    Run { cell: Cell, most: Vec<usize> },
    Working { question: String, answers: usize },
    Mark { question: String, answer: String },
    Ask { question: String, explain: bool },
    Describe { expression: String },
    Draw { expression: String, view: pictures::View, subgroup: Option<usize> },
    Script { cell: Cell },
    Builtins,
}

#[derive(Deserialize)]
struct Request {
    context: Context,
    seed: u32,
    job: Job,
}

/// A session, and the context that it stands for. It is made again only when a request's context does not
/// continue that one.
#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    session: Option<Session>,
    reached: Context,
    /// The revision of the session that `reached` accounts for.
    traced: Option<u64>,
    page: Rc<Page>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Engine {
        // The allocator would otherwise ask the browser for each 64 KiB, which costs more than small work does.
        drop(std::hint::black_box(Vec::<u8>::with_capacity(64 << 20)));
        Engine::default()
    }

    /// Carries out a request, and replies with `value` or `error`.
    pub fn handle(&mut self, request: &str) -> std::result::Result<String, JsError> {
        let Request { context, seed, job } = serde_json::from_str(request)?;
        let mut session = self.reach(context);
        session.set_control(host::control(seed));
        self.traced = Some(session.revision());
        let reply = match self.work(&mut session, job, seed) {
            Ok(value) => json!({ "value": value }),
            Err(error) => json!({ "error": remarks::of_error(error, "") }),
        };
        // Changes that no trace accounts for must not reach the next request.
        self.session = (self.traced == Some(session.revision())).then_some(session);
        Ok(reply.to_string())
    }
}

impl Engine {
    fn reach(&mut self, context: Context) -> Session {
        let is_ahead =
            context.order == self.reached.order && context.history.starts_with(&self.reached.history);
        let (mut session, done) = match self.session.take() {
            Some(session) if is_ahead => (session, self.reached.history.len()),
            _ => {
                let mut session = Session::with_host(self.page.clone());
                match context.order {
                    Some(Order::LeftToRight) => session.set_product_order(ProductOrder::LeftToRight),
                    Some(Order::RightToLeft) => session.set_product_order(ProductOrder::RightToLeft),
                    None => {}
                }
                (session, 0)
            }
        };
        context.history[done..].iter().for_each(|trace| trace.replay(&mut session));
        self.reached = context;
        session
    }

    fn work(&mut self, session: &mut Session, job: Job, seed: u32) -> Result<Json> {
        match job {
            Job::Run { cell, most } => {
                let text = cell.text.clone();
                let above = &self.reached.history;
                let (trace, is_whole) =
                    self.page.showing(&text, || cell.run(&most, seed, above, session, &self.page));
                self.reached.history.extend(trace);
                self.traced = is_whole.then(|| session.revision());
                let is_left_first = session.product_order() == ProductOrder::LeftToRight;
                let order = if is_left_first { "left_to_right" } else { "right_to_left" };
                Ok(json!({ "order": order, "names": session.names() }))
            }
            Job::Working { question, answers } => questions::working(session, &question, answers),
            Job::Mark { question, answer } => {
                let mark = session.mark(&question, &answer)?;
                Ok(json!({ "isCorrect": mark.is_correct(), "remark": mark.to_string() }))
            }
            Job::Ask { question, explain } => {
                self.page.showing(&question, || questions::ask(session, &question, explain))
            }
            Job::Describe { expression } => pictures::describe(session, &expression, &host::control(seed)),
            Job::Draw { expression, view, subgroup } => {
                pictures::draw(session, &expression, view, subgroup, &host::control(seed))
            }
            Job::Script { cell } => Ok(cell.script(session).into()),
            Job::Builtins => Ok(Session::builtins()
                .map(|builtin| {
                    json!({
                        "name": builtin.name(),
                        "signature": builtin.to_string(),
                        "summary": builtin.summary(),
                        "topic": builtin.topic(),
                        "example": builtin.example(),
                        "synonyms": builtin.synonyms().collect::<Vec<_>>(),
                    })
                })
                .collect()),
        }
    }
}
