#include "soroban/network/http.hpp"

#include <curl/curl.h>
#include <dlfcn.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/interrupt.hpp"

namespace costprof::soroban {
namespace {

/// Well above 200 entries of the largest size, or the metadata of a whole ledger.
constexpr size_t max_reply_bytes = size_t{256} << 20;

void* open_libcurl() {
    for (const char* name : {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib"}) {
        if (void* library = dlopen(name, RTLD_NOW | RTLD_LOCAL)) {
            return library;
        }
    }
    throw InputError("reading from a network needs libcurl; install it (apt install libcurl4)");
}

template <typename Function>
Function* curl_function(const char* name) {
    static void* const library = open_libcurl();
    return reinterpret_cast<Function*>(dlsym(library, name));
}

struct CurlFunctions {
// NOLINTBEGIN(bugprone-macro-parentheses): it declares a member
#define COSTPROF_CURL(name) \
    decltype(&::curl_##name) name = curl_function<decltype(::curl_##name)>("curl_" #name)
    // NOLINTEND(bugprone-macro-parentheses)
    COSTPROF_CURL(easy_init);
    COSTPROF_CURL(easy_setopt);
    COSTPROF_CURL(easy_perform);
    COSTPROF_CURL(easy_getinfo);
    COSTPROF_CURL(easy_strerror);
    COSTPROF_CURL(easy_cleanup);
    COSTPROF_CURL(slist_append);
    COSTPROF_CURL(slist_free_all);
#undef COSTPROF_CURL
};

size_t append_to_reply(char* data, size_t /*item_size*/, size_t size, void* body) {
    auto& text = *static_cast<std::string*>(body);
    if (text.size() + size > max_reply_bytes) {
        return 0;
    }
    text.append(data, size);
    return size;
}

int abort_if_interrupted(void* /*context*/, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return interrupt_requested ? 1 : 0;
}

HttpReply::Transfer transfer_of(CURLcode code) {
    switch (code) {
        case CURLE_OK:
            return HttpReply::Transfer::complete;
        case CURLE_OPERATION_TIMEDOUT:
            return HttpReply::Transfer::timed_out;
        case CURLE_COULDNT_CONNECT:
        case CURLE_GOT_NOTHING:
        case CURLE_PARTIAL_FILE:
        case CURLE_SEND_ERROR:
        case CURLE_RECV_ERROR:
        case CURLE_HTTP2:
        case CURLE_HTTP2_STREAM:
            return HttpReply::Transfer::broken;
        default:
            return HttpReply::Transfer::failed;
    }
}

bool is_loopback(const std::string& url) {
    const std::string host = url_host(url) + ":";
    return host.starts_with("localhost:") || host.starts_with("127.0.0.1:") ||
           host.starts_with("[::1]:");
}

}  // namespace

struct HttpClient::Session {
    CurlFunctions curl;
    std::unique_ptr<curl_slist, decltype(curl.slist_free_all)> headers{nullptr,
                                                                       curl.slist_free_all};
    std::unique_ptr<CURL, decltype(curl.easy_cleanup)> handle{curl.easy_init(), curl.easy_cleanup};

    template <typename Value>
    void set(CURLoption option, Value value) {
        (curl.easy_setopt)(handle.get(), option, value);
    }

    void add_header(const char* header) {
        headers.reset(curl.slist_append(headers.release(), header));
    }
};

HttpClient::HttpClient(const std::string& url, const std::vector<std::string>& headers,
                       double timeout_seconds)
    : m_session(std::make_unique<Session>()) {
    Session& session = *m_session;
    session.add_header("Content-Type: application/json");
    session.add_header("Expect:");  // else a long request waits a second for leave to go on
    for (const std::string& header : headers) {
        session.add_header(header.c_str());
    }
    session.set(CURLOPT_URL, url.c_str());
    session.set(CURLOPT_HTTPHEADER, session.headers.get());
    session.set(CURLOPT_USERAGENT, "soroban-cost-profiler");
    session.set(CURLOPT_ACCEPT_ENCODING, "");
    // Zero would mean no time-out at all.
    session.set(CURLOPT_TIMEOUT_MS,
                static_cast<long>(std::clamp(timeout_seconds * 1000, 1.0, 1e9)));
    session.set(CURLOPT_NOSIGNAL, 1L);
    session.set(CURLOPT_WRITEFUNCTION, append_to_reply);
    session.set(CURLOPT_XFERINFOFUNCTION, abort_if_interrupted);
    session.set(CURLOPT_NOPROGRESS, 0L);
    if (is_loopback(url)) {
        session.set(CURLOPT_PROXY, "");
    }
}

HttpClient::~HttpClient() = default;

HttpReply HttpClient::post_json(const std::string& body) {
    Session& session = *m_session;
    HttpReply reply;
    session.set(CURLOPT_POSTFIELDS, body.c_str());
    session.set(CURLOPT_WRITEDATA, &reply.body);
    const CURLcode code = session.curl.easy_perform(session.handle.get());
    reply.transfer = transfer_of(code);
    reply.problem =
        code == CURLE_WRITE_ERROR ? "the reply is too long" : session.curl.easy_strerror(code);

    curl_off_t retry_after = 0;
    (session.curl.easy_getinfo)(session.handle.get(), CURLINFO_RESPONSE_CODE, &reply.status);
    (session.curl.easy_getinfo)(session.handle.get(), CURLINFO_RETRY_AFTER, &retry_after);
    reply.retry_after_seconds = static_cast<double>(retry_after);
    return reply;
}

std::string url_host(const std::string& url) {
    const size_t scheme_end = url.find("://");
    std::string authority = url.substr(scheme_end == std::string::npos ? 0 : scheme_end + 3);
    authority.erase(std::min(authority.find_first_of("/?#"), authority.size()));
    return authority.substr(authority.rfind('@') + 1);
}

}  // namespace costprof::soroban
