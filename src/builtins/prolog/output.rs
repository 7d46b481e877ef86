//! Printing. Each predicate takes its stream first, or else uses the selected output.

use super::format::format;
use super::streams::{Sink, output};
use super::writing;
use crate::builtins::prelude::*;
use crate::logic::eval::text::{char_of, text_within};
use crate::logic::print::Style;
use crate::logic::streams::StreamId;

pub(in crate::builtins) static ALL: &[Builtin] = &[
    Builtin::new("write(@Term)", "Prints a term.", ["write([a, 'B'])", "[a,B]\ntrue"], Test(write)).transient(),
    Builtin::new("write(@Stream, @Term)", "The same on a stream.", ["write(user_output, a)", "a\ntrue"], Test(write)).transient().only_goal(),
    Builtin::new("writeln(@Term)", "Prints a term and ends the line.", ["writeln(1+2)", "1+2\ntrue"], Test(writeln)).transient(),
    Builtin::new("writeln(@Stream, @Term)", "The same on a stream.", ["writeln(user_output, a)", "a\ntrue"], Test(writeln)).transient().only_goal(),
    Builtin::new("writeq(@Term)", "Prints a term so that it reads back.", ["writeq('B')", "'B'\ntrue"], Test(writeq)).transient(),
    Builtin::new("writeq(@Stream, @Term)", "The same on a stream.", ["writeq(user_output, 'B')", "'B'\ntrue"], Test(writeq)).transient().only_goal(),
    Builtin::new("print(@Term)", "The same as `writeq`.", ["print(\"R\")", "\"R\"\ntrue"], Test(writeq)).transient(),
    Builtin::new("print(@Stream, @Term)", "The same on a stream.", ["print(user_output, 'B')", "'B'\ntrue"], Test(writeq)).transient().only_goal(),
    Builtin::new(
        "write_canonical(@Term)",
        "Prints a term with quotes, and with no operators.",
        ["write_canonical([X, _, X, 1+2])", "[A,_,A,+(1,2)]\ntrue"],
        Test(write_canonical),
    ).transient().only_goal(),
    Builtin::new("write_canonical(@Stream, @Term)", "The same on a stream.", ["write_canonical(user_output, -a)", "-(a)\ntrue"], Test(write_canonical)).transient().only_goal(),
    Builtin::new(
        "write_term(@Term, @Options)",
        "Prints with the options `quoted`, `ignore_ops`, `numbervars`, `max_depth`, `variable_names`, `spacing`, `priority`, `fullstop` and `nl`.",
        ["write_term(['A', b, c], [quoted(true), max_depth(3)])", "['A',b|...]\ntrue"],
        Test(write_term),
    ).transient().only_goal(),
    Builtin::new("write_term(@Stream, @Term, @Options)", "The same on a stream.", ["write_term(user_output, 1+2, [ignore_ops(true)])", "+(1,2)\ntrue"], Test(write_term)).transient().only_goal(),
    Builtin::new(
        "portray_clause(@Clause)",
        "Prints a clause as source, with a goal on each line.",
        ["portray_clause((p(X) :- q(X, _), r))", "p(A) :-\n    q(A, B),\n    r.\ntrue"],
        Test(portray_clause),
    )
    .transient(),
    Builtin::new("portray_clause(@Stream, @Clause)", "The same on a stream.", ["portray_clause(user_output, f(a))", "f(a).\ntrue"], Test(portray_clause)).transient().only_goal(),
    Builtin::internal(
        "$note(+Text:text)",
        Test(|engine, args| {
            engine.output.tell([&crate::error::Note::new(text_within(&args[0], &engine.control)?)]);
            Ok(true)
        }),
    )
    .transient(),
    Builtin::new("nl", "Ends the line.", ["write(a), nl", "a\ntrue"], Test(nl)).transient(),
    Builtin::new("nl(@Stream)", "The same on a stream.", ["write(a), nl(user_output)", "a\ntrue"], Test(nl)).transient().only_goal(),
    Builtin::new("put_char(+Char:text)", "Prints a character.", ["put_char(a)", "a\ntrue"], Test(put_char)).transient(),
    Builtin::new("put_char(@Stream, +Char:text)", "The same on a stream.", ["put_char(user_output, a)", "a\ntrue"], Test(put_char)).transient().only_goal(),
    Builtin::new("put_code(+Code:integer)", "Prints the character with a code.", ["put_code(97)", "a\ntrue"], Test(put_char)).transient().only_goal(),
    Builtin::new("put_code(@Stream, +Code:integer)", "The same on a stream.", ["put_code(user_output, 97)", "a\ntrue"], Test(put_char)).transient().only_goal(),
    Builtin::new("put(@Code)", "The older name of `put_code`.", ["put(97)", "a\ntrue"], Test(put_char)).transient().only_goal(),
    Builtin::new("put(@Stream, @Code)", "The same on a stream.", ["put(user_output, 97)", "a\ntrue"], Test(put_char)).transient().only_goal(),
    Builtin::new("tab(+Count:expression)", "Prints spaces.", ["write(a), tab(2), write(b)", "a  b\ntrue"], Test(tab)).transient(),
    Builtin::new("tab(@Stream, @Count)", "The same on a stream.", ["tab(user_output, 1+1), write(b)", "  b\ntrue"], Test(tab)).transient().only_goal(),
    Builtin::new(
        "format(+Format:text)",
        "Prints a format with no arguments.",
        ["format(\"a~nb\")", "a\nb\ntrue"],
        Test(|engine, args| print_format(engine, engine.output.streams.output, &args[0], &Term::nil())),
    )
    .transient(),
    Builtin::new(
        "format(+Format:text, @Arguments)",
        "Prints with the directives `~w ~p ~q ~k ~W ~a ~s ~c ~d ~D ~f ~e ~g ~r ~n ~i ~@ ~~` and the columns `~t ~| ~+`.",
        ["format(\"~w~t~6|~2f\", [pi, 3.14159])", "pi    3.14\ntrue"],
        Test(|engine, args| print_format(engine, engine.output.streams.output, &args[0], &args[1])),
    )
    .transient(),
    Builtin::new(
        "format(@Sink, +Format:text, @Arguments)",
        "Formats onto a stream, or into `atom(A)`, `string(S)`, `codes(L)` or `chars(L)`.",
        ["format(atom(A), \"r~d\", [1])", "A = r1"],
        Test(|engine, args| match Sink::of(&args[0]) {
            Some(sink) => {
                let text = format(engine, &args[1], &args[2], 0)?;
                sink.give(engine, &text)
            }
            None => print_format(engine, output(engine, &args[0])?, &args[1], &args[2]),
        }),
    )
    .transient(),
];

/// The stream, and the `COUNT` arguments that follow it if it is given.
fn target<'a, const COUNT: usize>(engine: &Engine, args: &'a [Term]) -> Res<(StreamId, &'a [Term; COUNT])> {
    let (stream, others) = args.split_last_chunk().expect("the record has these parameters");
    Ok((stream.first().map_or(Ok(engine.output.streams.output), |stream| output(engine, stream))?, others))
}

fn print<const COUNT: usize>(
    engine: &mut Engine,
    args: &[Term],
    text: impl FnOnce(&Engine, &[Term; COUNT]) -> Res<String>,
) -> Res<bool> {
    let (stream, args) = target(engine, args)?;
    let text = text(engine, args)?;
    engine.output.write(stream, &text)?;
    Ok(true)
}

fn write(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    print(engine, args, |engine, [term]| writing::text(engine, term, Style::Plain))
}

fn writeln(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    print(engine, args, |engine, [term]| Ok(writing::text(engine, term, Style::Plain)? + "\n"))
}

fn writeq(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    print(engine, args, |engine, [term]| writing::text(engine, term, Style::Quoted))
}

fn write_canonical(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    print(engine, args, |engine, [term]| writing::canonical(engine, term))
}

fn write_term(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    print(engine, args, |engine, [term, options]| writing::with_options(engine, term, options))
}

fn nl(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    print(engine, args, |_, []| Ok("\n".to_owned()))
}

fn put_char(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    print(engine, args, |_, [character]| Ok(char_of(character)?.to_string()))
}

fn portray_clause(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    print(engine, args, |engine, [clause]| {
        let (head, body) = clause.clause_parts();
        Ok(crate::logic::toplevel::save::clause_text(&head, &body, engine.operators(), &engine.control)?)
    })
}

fn tab(engine: &mut Engine, args: &[Term]) -> Res<bool> {
    const AT_ONCE: usize = 1 << 16;
    let (stream, [count]) = target(engine, args)?;
    let count = engine.integer(count)?.max(0) as usize;
    engine.control.reserve(count, "so many spaces")?;
    for done in (0..count).step_by(AT_ONCE) {
        engine.control.check()?;
        engine.output.write(stream, &" ".repeat(AT_ONCE.min(count - done)))?;
    }
    Ok(true)
}

fn print_format(engine: &mut Engine, stream: StreamId, template: &Term, arguments: &Term) -> Res<bool> {
    let text = format(engine, template, arguments, engine.output.column_of(stream))?;
    engine.output.write(stream, &text)?;
    Ok(true)
}
