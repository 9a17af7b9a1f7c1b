// Serves the judge's requests. Compiled once for each compiler, and linked with every solution.
#include "prelude.hpp"

#include <cxxabi.h>
#include <unistd.h>
#ifndef _WIN32
#include <sys/resource.h>
#endif

// Never reached. It is here for solutions that have no main of their own.
#ifdef _WIN32
// MinGW prefers its library's main to a weak one, and that calls this.
extern "C" int __stdcall WinMain(void*, void*, char*, int) { return 0; }
#else
__attribute__((weak)) int main() {}
#endif

namespace assay {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int channel = 3;

struct Refusal {};

/// Reads the judge's JSON, which is well formed and has no spaces.
class Parser {
public:
    explicit Parser(const char* text) : at(text) {}

    Json value() {
        Json json;
        if (*at == '"') {
            json.kind = Json::String;
            for (++at; *at != '"'; ++at) json.text += *at == '\\' ? escape() : *at;
            ++at;
        } else if (*at == '[' || *at == '{') {
            json.kind = *at == '[' ? Json::Array : Json::Object;
            if (at[1] == ']' || at[1] == '}') ++at;
            for (char mark = *at++; mark != ']' && mark != '}'; mark = *at++) json.items.push_back(value());
        } else {
            json.text.assign(at, std::strcspn(at, ",]}"));
            at += json.text.size();
            json.kind = json.text == "null" ? Json::Null : Json::Scalar;
        }
        return json;
    }

private:
    /// Only control characters come as \u escapes; other text is UTF-8.
    char escape() {
        if (*++at == 'u') {
            at += 4;
            return static_cast<char>(std::stoi(std::string(at - 3, 4), nullptr, 16));
        }
        const char* letters = "bfnrt";
        const char* known = std::strchr(letters, *at);
        return known ? "\b\f\n\r\t"[known - letters] : *at;
    }

    const char* at;
};

struct Object {
    void* value = nullptr;
    Visitor write = nullptr;
    Visitor destroy = nullptr;
};

/// One request and its reply so far.
struct Exchange {
    Json request;
    const Json* args = nullptr;
    /// Those of every call, since an instance may keep a reference to one.
    std::vector<Object> arguments;
    std::map<size_t, Object> lastArguments;

    std::vector<void*> given;
    std::unordered_map<const void*, size_t> givenIndexes;
    std::vector<std::pair<size_t, Visitor>> unfilled;
    const Json* filling = nullptr;

    std::string out, nodes;
    size_t nodeCount = 0;
    std::unordered_map<const void*, size_t> indexes;
    std::deque<std::pair<const void*, Visitor>> unlisted;
    Clock::duration overhead{};
};

// Neither needs constructing: requests are served before the initialisers of this file would run.
Exchange* exchange;
Object current;

/// Writes a value and lists the nodes that it reaches, before a later call can change them.
void snapshot(Call& call, void* value, Visitor write) {
    Exchange& now = *exchange;
    now.indexes = {};
    write(call, value);
    now.out.swap(now.nodes);
    for (; !now.unlisted.empty(); now.unlisted.pop_front()) {
        auto [node, list] = now.unlisted.front();
        now.out += '{';
        list(call, const_cast<void*>(node));
        if (now.givenIndexes.count(node)) now.out += "\"$was\":" + std::to_string(now.givenIndexes[node]);
        call.close("},");
    }
    now.out.swap(now.nodes);
}

long peakKb() {
#ifdef _WIN32
    return 0;
#else
    rusage usage;
    getrusage(RUSAGE_SELF, &usage);
#ifdef __APPLE__
    usage.ru_maxrss /= 1024;
#endif
    return usage.ru_maxrss;
#endif
}

std::string answer(const std::string& line, const Entry* entries) {
    Exchange now;
    Call call;
    exchange = &now;
    now.request = Parser(line.c_str()).value();
    now.given.resize(now.request.find("nodes")->items.size());
    now.out = "{\"results\":[";
    auto began = Clock::now();
    for (const Json& step : now.request.find("calls")->items) {
        now.args = &step.items[1];
        now.lastArguments.clear();
        size_t before = now.out.size();
        entries[step.items[0].integer()](call);
        call.raw(now.out.size() == before ? "null," : ",");
    }
    std::chrono::duration<double, std::milli> spent = Clock::now() - began - now.overhead;
    call.close("]");
    if (const Json* watch = now.request.find("watch")) {
        const Object& watched = now.lastArguments.at(watch->integer());
        call.raw(",\"watched\":");
        snapshot(call, watched.value, watched.write);
    }
    if (now.request.find("observes")) {
        call.raw(",\"arguments\":[");
        for (const auto& [index, argument] : now.lastArguments) snapshot(call, argument.value, argument.write), call.raw(",");
        call.close("]");
    }
    now.out += ",\"nodes\":[" + now.nodes;
    call.close("]");
    for (const Object& argument : now.arguments) argument.destroy(call, argument.value);
    return now.out + ",\"ms\":" + std::to_string(spent.count()) + ",\"kb\":" + std::to_string(peakKb()) + "}";
}

/// The reply for the exception that is being handled.
std::string raised(const std::string& message, const std::exception* error = nullptr) {
    Exchange now;
    Call call;
    exchange = &now;
    std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(abi::__cxa_current_exception_type()->name(), nullptr, nullptr, nullptr), std::free);
    std::string type = name ? name.get() : "exception";
    call.raw("{\"error\":"), call.text("Uncaught " + type + ": " + message);
    call.raw(",\"raised\":{\"message\":"), call.text(message);
    call.raw(",\"types\":["), call.text(type.substr(type.rfind(':') + 1));
#define ASSAY_BASE(base) \
    if (dynamic_cast<const std::base*>(error)) call.raw(",\"" #base "\"");
    ASSAY_BASE(invalid_argument) ASSAY_BASE(out_of_range) ASSAY_BASE(domain_error) ASSAY_BASE(logic_error)
    ASSAY_BASE(overflow_error) ASSAY_BASE(range_error) ASSAY_BASE(runtime_error) ASSAY_BASE(exception)
    return now.out + "]}}";
}

std::string answerOrRaised(const std::string& line, const Entry* entries) {
    try {
        return answer(line, entries);
    } catch (const Refusal&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception& error) {
        return raised(error.what(), &error);
    } catch (const std::string& message) {
        return raised(message);
    } catch (const char* message) {
        return raised(message);
    } catch (...) {
        return raised("");
    }
}

void send(std::string reply) {
    std::cout.flush();
    std::fflush(nullptr);
    reply += '\n';
    for (size_t sent = 0; sent < reply.size();) {
        auto count = write(channel, reply.data() + sent, reply.size() - sent);
        if (count < 0) std::_Exit(1);
        sent += count;
    }
}

/// The judge sends a request only once it has the reply to the last, so a line ends where a read does.
std::string receive(int requests) {
    std::string line;
    char buffer[65536];
    while (line.empty() || line.back() != '\n') {
        auto count = read(requests, buffer, sizeof buffer);
        if (count <= 0) std::_Exit(0);
        line.append(buffer, count);
    }
    return line;
}

}  // namespace

bool serve(bool catches, std::initializer_list<Entry> entries) {
    // The solution is left no input, so that it cannot swallow a request.
    int requests = dup(STDIN_FILENO);
    close(STDIN_FILENO);
    for (send("{}");;) {
        try {
            send((catches ? answerOrRaised : answer)(receive(requests), entries.begin()));
        } catch (const Refusal&) {
            send(R"({"error":"Assay cannot pass the input as the type that the code declares.","kind":"undrivable"})");
        } catch (const std::bad_alloc&) {
            send(R"({"error":"std::bad_alloc","kind":"memory"})");
        }
    }
}

void refuse() { throw Refusal{}; }

const Json* Json::find(const char* key) const {
    for (size_t index = 0; kind == Object && index < items.size(); index += 2) {
        if (items[index].text == key) return &items[index + 1];
    }
    return nullptr;
}

const std::vector<Json>& Json::elements() const {
    if (kind == Object) return items.at(1).elements();
    if (kind != Array) refuse();
    return items;
}

long long Json::integer() const {
    if (kind != Scalar && kind != Object) refuse();
    return static_cast<long long>(std::strtoull((kind == Object ? items.at(1) : *this).text.c_str(), nullptr, 10));
}

double Json::real() const {
    if (kind != Scalar && kind != Object) refuse();
    return std::strtod((kind == Object ? items.at(1) : *this).text.c_str(), nullptr);
}

void Call::raw(const char* json) { exchange->out += json; }
void Call::integer(long long value) { exchange->out += std::to_string(value); }
void Call::natural(unsigned long long value) { exchange->out += std::to_string(value); }
void Call::key(const char* name) { text(name), raw(":"); }

void Call::text(std::string_view value) {
    exchange->out += '"';
    for (unsigned char c : value) {
        char escaped[8] = {static_cast<char>(c)};
        if (c < ' ' || c == '"' || c == '\\') std::snprintf(escaped, sizeof escaped, "\\u%04x", c);
        raw(escaped);
    }
    exchange->out += '"';
}

void Call::real(double value, int digits) {
    if (std::isnan(value)) return raw(R"({"$float":"NaN"})");
    if (std::isinf(value)) return raw(value > 0 ? R"({"$float":"Infinity"})" : R"({"$float":"-Infinity"})");
    char number[32];
    std::snprintf(number, sizeof number, "%.*g", digits, value);
    raw(number);
}

void Call::day(int year, unsigned month, unsigned day) {
    char json[64];
    std::snprintf(json, sizeof json, R"({"$date":"%04d-%02u-%02u"})", year, month, day);
    raw(json);
}

void Call::moment(long long msSince1970) {
    long long ms = (msSince1970 % 1000 + 1000) % 1000;
    std::time_t seconds = (msSince1970 - ms) / 1000;
    char time[32], json[64];
    std::strftime(time, sizeof time, "%Y-%m-%dT%H:%M:%S", std::gmtime(&seconds));
    std::snprintf(json, sizeof json, R"({"$date":"%s.%03lldZ"})", time, ms);
    raw(json);
}

void Call::close(const char* brackets) {
    if (exchange->out.back() == ',') exchange->out.pop_back();
    raw(brackets);
}

void* Call::node(const Json& json, void* (*make)(), Visitor fill) {
    if (json.kind == Json::Null) return nullptr;
    if (!json.find("$node")) refuse();
    size_t index = json.integer();
    void*& node = exchange->given.at(index);
    if (!node) {
        node = make();
        exchange->givenIndexes[node] = index;
        exchange->unfilled.emplace_back(index, fill);
    }
    return node;
}

const Json* Call::field(const char* name) { return exchange->filling->find(name); }

void Call::refer(const void* node, Visitor list) {
    if (!node) return raw("null");
    auto [known, isNew] = exchange->indexes.emplace(node, exchange->nodeCount);
    if (isNew) {
        exchange->nodeCount++;
        exchange->unlisted.emplace_back(node, list);
    }
    exchange->out += "{\"$node\":" + std::to_string(known->second) + "}";
}

void* Call::argument(size_t index, void* (*make)(Call&, const Json&), Visitor write, Visitor destroy) {
    Exchange& now = *exchange;
    auto began = Clock::now();
    if (now.args->items.at(index).find("$omitted")) refuse();
    Object made{make(*this, now.args->items.at(index)), write, destroy};
    while (!now.unfilled.empty()) {
        auto [node, fill] = now.unfilled.back();
        now.unfilled.pop_back();
        now.filling = &now.request.find("nodes")->items[node];
        fill(*this, now.given[node]);
    }
    now.arguments.push_back(now.lastArguments[index] = made);
    now.overhead += Clock::now() - began;
    return made.value;
}

void Call::keep(void* made, Visitor destroy) {
    if (current.value) current.destroy(*this, current.value);
    current = {made, nullptr, destroy};
}

void* Call::kept() { return current.value; }

void Call::finish(void* result, Visitor write) {
    auto began = Clock::now();
    snapshot(*this, result, write);
    exchange->overhead += Clock::now() - began;
}

#define ASSAY_INSTANTIATE(T) \
    template struct Held<T>; \
    template struct Held<std::vector<T>>; \
    template struct Held<std::vector<std::vector<T>>>;
ASSAY_COMMON_TYPES(ASSAY_INSTANTIATE)

}  // namespace assay
