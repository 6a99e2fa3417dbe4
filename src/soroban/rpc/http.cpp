#include "soroban/rpc/http.hpp"

#include <curl/curl.h>
#include <dlfcn.h>

#include <algorithm>

#include "support/error.hpp"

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

int abort_if_interrupted(void* stop, curl_off_t, curl_off_t, curl_off_t, curl_off_t) {
    return static_cast<const StopToken*>(stop)->stop_requested() ? 1 : 0;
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

struct HttpClient::Connection {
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
    : m_connection(std::make_unique<Connection>()) {
    Connection& connection = *m_connection;
    connection.add_header("Content-Type: application/json");
    connection.add_header("Expect:");  // else a long request waits a second for "100 Continue"
    for (const std::string& header : headers) {
        connection.add_header(header.c_str());
    }
    connection.set(CURLOPT_URL, url.c_str());
    connection.set(CURLOPT_HTTPHEADER, connection.headers.get());
    connection.set(CURLOPT_USERAGENT, "soroban-cost-profiler");
    connection.set(CURLOPT_ACCEPT_ENCODING, "");
    // Zero would mean no time-out at all.
    connection.set(CURLOPT_TIMEOUT_MS,
                   static_cast<long>(std::clamp(timeout_seconds * 1000, 1.0, 1e9)));
    connection.set(CURLOPT_NOSIGNAL, 1L);
    connection.set(CURLOPT_WRITEFUNCTION, append_to_reply);
    connection.set(CURLOPT_XFERINFOFUNCTION, abort_if_interrupted);
    connection.set(CURLOPT_NOPROGRESS, 0L);
    if (is_loopback(url)) {
        connection.set(CURLOPT_PROXY, "");
    }
}

HttpClient::~HttpClient() = default;

HttpReply HttpClient::post_json(const std::string& body, const StopToken& stop) {
    Connection& connection = *m_connection;
    HttpReply reply;
    connection.set(CURLOPT_POSTFIELDS, body.c_str());
    connection.set(CURLOPT_XFERINFODATA, &stop);
    connection.set(CURLOPT_WRITEDATA, &reply.body);
    const CURLcode code = connection.curl.easy_perform(connection.handle.get());
    reply.transfer = transfer_of(code);
    reply.problem =
        code == CURLE_WRITE_ERROR ? "the reply is too long" : connection.curl.easy_strerror(code);

    curl_off_t retry_after = 0;
    (connection.curl.easy_getinfo)(connection.handle.get(), CURLINFO_RESPONSE_CODE, &reply.status);
    (connection.curl.easy_getinfo)(connection.handle.get(), CURLINFO_RETRY_AFTER, &retry_after);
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
