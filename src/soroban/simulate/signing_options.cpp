#include "soroban/simulate/signing_options.hpp"

#include "soroban/simulate/signer_command.hpp"
#include "soroban/xdr/strkey.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace costprof::soroban {
namespace {

/// A muxed address signs as its account.
std::string signer_named(const std::string& name, const AddressOfName& address_of) {
    const std::string address = address_of(name);
    const auto parsed = parse_address(address);
    return parsed && parsed->kind == AddressKind::muxed_account ? account_address(parsed->key)
                                                                : address;
}

}  // namespace

Signing signing_from(const scenario::Options& options, const AddressOfName& address_of) {
    Signing signing{.allows_stand_ins = !options.strict};
    for (const std::string& flag : options.soroban.signers) {
        const size_t equals = flag.find('=');
        const std::string name(trim(std::string_view(flag).substr(0, equals)));
        if (equals == std::string::npos || name.empty() ||
            trim(std::string_view(flag).substr(equals + 1)).empty())
            throw InputError("{} takes NAME=COMMAND, such as wallet=./sign.py", Setting::signer);
        const auto command = std::make_shared<SignerCommand>(name, flag.substr(equals + 1));
        if (!signing.commands.emplace(signer_named(name, address_of), command).second)
            throw InputError("{} is given twice for {}; keep one", Setting::signer,
                             printable(name));
    }
    return signing;
}

void withhold(Signing& signing, const std::vector<std::string>& signers,
              const AddressOfName& address_of) {
    for (const std::string& name : signers) signing.withheld.insert(signer_named(name, address_of));
}

}  // namespace costprof::soroban
