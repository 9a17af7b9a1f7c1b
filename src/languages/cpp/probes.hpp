// Put at the top of a copy of the code whose coverage is measured. See common/writing/probes.ts.
#include <cstdio>
#include <string>
#include <type_traits>

namespace assay_probes {

static bool hasRun[STATEMENTS + 1];
static int times[SITES + 1];

/// It may be wanted before this file's variables are made.
inline std::string& comparisons() {
    static std::string* seen = new std::string;
    return *seen;
}

inline void ran(int statement) {
    if (!hasRun[statement] && "JOURNAL"[0] == '-') std::fprintf(stderr, "assay-ran %d\n", statement);
    hasRun[statement] = true;
}

template <class T> std::string operand(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) return -1e15 < value && value < 1e15 ? std::to_string(value) : "null";
    else return "null";
}

template <class L, class R> bool compare(int site, const L& left, const R& right) {
    if (times[site]++ < 16) comparisons() += ",[" + std::to_string(site) + "," + operand(left) + "," + operand(right) + "]";
    return true;
}

}

std::string assayreadprobes() {
    std::string statements, seen;
    for (int at = 0; at < STATEMENTS; at++) {
        if (assay_probes::hasRun[at]) statements += "," + std::to_string(at);
        assay_probes::hasRun[at] = false;
    }
    for (int& count : assay_probes::times) count = 0;
    seen.swap(assay_probes::comparisons());
    return "{\"statements\":[" + statements.erase(0, 1) + "],\"comparisons\":[" + seen.erase(0, 1) + "]}";
}
