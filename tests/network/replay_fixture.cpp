#include "replay_fixture.hpp"

#include "soroban/spec/key_text.hpp"
#include "support/files.hpp"
#include "testing/wat.hpp"

namespace costprof::testing {

void ReplayFixture::start(Words call) {
    call.insert(call.begin(), {"--save-case", "case"});
    const Replayed local = run(call);
    if (local.status > 1) {
        throw std::runtime_error(local.err);
    }
    local_totals = local.totals;
    const soroban::Case saved = soroban::load_case(folder / "case");
    network.emplace(saved);
    envelope = saved.transaction;
    contract = soroban::read_transaction(envelope).contract;
    declare([](soroban::DeclaredResources& resources) {
        resources.disk_read_bytes = 50'000;
        resources.write_bytes = 50'000;
        resources.resource_fee = 2'000'000'000;
    });
}

void ReplayFixture::start_transfer(int amount) {
    start({"--wasm", example("token"), "--before", "mint --to alice --amount 500", "--", "transfer",
           "--from", "alice", "--to", "bob", "--amount", std::to_string(amount)});
}

std::string ReplayFixture::write_contract(const std::string& name, const std::string& body) {
    const Bytes module =
        wat(R"((module (import "p" "0" (func $random_bytes (param i64) (result i64)))
                                  (memory (export "memory") 1)
                                  (func (export "run") (result i64) )" +
            body + "))");
    return folder.write(name + ".wasm", as_text(as_contract(module)));
}

void ReplayFixture::declare(const std::function<void(soroban::DeclaredResources&)>& change) {
    soroban::Transaction transaction = soroban::read_transaction(envelope);
    change(transaction.resources);
    envelope = soroban::rewrite_transaction(envelope, transaction.auth, transaction.resources);
}

Bytes ReplayFixture::key_with(const std::string& words) const {
    for (const Bytes& key : soroban::read_transaction(envelope).resources.footprint()) {
        if (soroban::describe_key(key).find(words) != std::string::npos) {
            return key;
        }
    }
    throw std::runtime_error("the footprint has no " + words);
}

Replayed ReplayFixture::run(Words words, const std::function<void(Command&)>& prepare) {
    const auto file = folder / "profile.json";
    std::filesystem::remove(file);
    words.insert(words.begin() + (words[0] == "replay" ? 1 : 0), {"-o", file});
    Command command = profiler_command(words, folder.path());
    if (prepare) {
        prepare(command);
    }
    Replayed replayed{run_command(command)};
    if (std::filesystem::exists(file)) {
        const Json profile = Json::parse(read_text_file(file, "profile"));
        const Json& label = profile["outcome"]["label"];
        replayed.totals = {profile["totals"]["cpu"], profile["totals"]["memory"]};
        replayed.label = label.is_string() ? label.get<std::string>() : "";
    }
    return replayed;
}

Replayed ReplayFixture::replay(const std::string& transaction, const Words& more) {
    Words words = {"replay", "--tx", transaction, "--rpc-url", network->url()};
    words.insert(words.end(), more.begin(), more.end());
    return run(words);
}

Replayed ReplayFixture::replay_envelope(const Words& more) {
    return replay(folder.write("envelope.xdr", to_base64(envelope)), more);
}

}  // namespace costprof::testing
