use super::*;

fn plain(text: &str) -> Value<'_> {
    Value {
        text,
        handle: None,
        is_error: false,
    }
}

fn object(text: &str, handle: u32) -> Value<'_> {
    Value {
        handle: Some(handle),
        ..plain(text)
    }
}

#[test]
fn a_push_gives_the_kind_of_frame_and_its_function() {
    let cases = [
        ("push InvokeContract:()", Frame::Call),
        ("push UploadContractWasm:()", Frame::Upload),
        ("push CreateContract:()", Frame::Create),
        ("push CreateContractV2:()", Frame::Create),
        ("push VM:1a2b3c4d:()", Frame::Wasm(plain(""))),
        ("push VM:  2f:run()", Frame::Wasm(plain("run"))),
        (
            "push VM:1a2b3c4d:swap(Address(obj#3), I128(5))",
            Frame::Wasm(plain("swap")),
        ),
        (
            "push SAC:00ff00ff:sym#7(Symbol(a))",
            Frame::Asset(object("sym#7", 7)),
        ),
    ];
    for (text, frame) in cases {
        assert_eq!(parse_push(text), Ok(frame));
    }
}

#[test]
fn a_push_in_another_format_is_refused() {
    for text in [
        "",
        "enter VM:1a2b3c4d:swap()",
        "push VM:1a2b3c4d:swap",
        "push VM:swap()",
        "push VM:1a2b3c4d:\"swap\"()",
        "push VM:1a2b3c4d:v2:swap()",
        "push VM:1a2b3c4d:sym#seven()",
        "push JIT:1a2b3c4d:swap()",
        "push RestoreContract:()",
    ] {
        assert_eq!(parse_push(text), Err(Unrecognised(text.into())));
    }
}

#[test]
fn a_value_loses_its_type_unless_it_is_an_error() {
    assert_eq!(parse_value("Symbol(admin)"), Ok(plain("admin")));
    assert_eq!(parse_value("Symbol()"), Ok(plain("")));
    assert_eq!(parse_value("I128(-5)"), Ok(plain("-5")));
    assert_eq!(parse_value("Void"), Ok(plain("Void")));
    assert_eq!(parse_value("Vec(obj#12)"), Ok(object("obj#12", 12)));
    let error = parse_value("Error(Contract, #3)").unwrap();
    assert_eq!((error.text, error.is_error), ("Error(Contract, #3)", true));
}

#[test]
fn a_value_in_another_format_is_refused() {
    for text in ["", "5", "(5)", "U32(5", "Error { code: 3 }", "Vec(obj#-1)"] {
        assert_eq!(parse_value(text), Err(Unrecognised(text.into())));
    }
}

#[test]
fn only_the_three_storage_types_are_known() {
    assert_eq!(parse_storage_type("Instance"), Ok("instance"));
    assert!(parse_storage_type("U32(2)").is_err());
}

#[test]
fn a_refusal_quotes_only_the_start_of_a_long_text() {
    let message = parse_push(&"é".repeat(5_000)).unwrap_err().to_string();
    assert_eq!(message.matches('é').count(), 100);
}

#[test]
fn the_arguments_of_a_push_are_told_apart() {
    let texts =
        |push| parse_arguments(push).map(|all| Vec::from_iter(all.iter().map(|it| it.text)));
    assert_eq!(texts("push VM:1a2b3c4d:run()"), Ok(vec![]));
    assert_eq!(
        texts("push VM:1a2b3c4d:run(Error(Contract, #3), Void, Vec(obj#5))"),
        Ok(vec!["Error(Contract, #3)", "Void", "obj#5"])
    );
    assert!(texts("push VM:1a2b3c4d:run([1, 2])").is_err());
    assert!(texts("push VM:1a2b3c4d:run").is_err());
}

#[test]
fn only_an_object_has_a_handle() {
    assert_eq!(result_handle("Map(obj#12)"), Some(12));
    assert_eq!(result_handle("U32(12)"), None);
    assert_eq!(result_handle("12"), None);
}

#[test]
fn a_u32_is_read_and_nothing_else_is() {
    assert_eq!(parse_u32("U32(518400)"), Ok(518_400));
    assert!(parse_u32("Vec(obj#12)").is_err());
}
