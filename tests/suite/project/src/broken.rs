compile_error!("this test does not compile");
