#pragma once

#include <QByteArrayList>

// The text of models that are large in one way each.
namespace takt::test {

/// `count` copies of the pattern with commas between them, in which `#` is the copy's number and `+` the next.
inline QByteArray numbered(const QByteArray& pattern, int count) {
    QByteArrayList copies;
    for (int n = 0; n < count; ++n)
        copies << QByteArray(pattern).replace('#', QByteArray::number(n)).replace('+', QByteArray::number(n + 1));
    return copies.join(',');
}

/// A generator, blocks B0, B1, ... with these fields, and a sink, linked in a row.
inline QByteArray row(const QByteArray& supply, const QByteArray& fields, int blocks = 1, const QByteArray& more = "") {
    return R"({"takt": 1, )" + more + R"("blocks": [{"name": "In", "kind": "generator", )" + supply + "}," +
           numbered(R"({"name": "B#", )" + fields + '}', blocks) + R"(, {"name": "B)" + QByteArray::number(blocks) +
           R"(", "kind": "sink"}], "links": [{"from": "In", "to": "B0"},)" +
           numbered(R"({"from": "B#", "to": "B+"})", blocks) + "]}";
}

/// They are all there before any long wait is over.
inline QByteArray crowd(int entities) {
    return R"("interval": 0.001, "count": )" + QByteArray::number(entities);
}

inline const QByteArray junction = R"("kind": "delay")";
inline const QByteArray station = R"("kind": "machine_group", "time": 1)";
inline const QByteArray batch_that_never_fills = R"("kind": "batch", "size": 2, "match": "id")";

inline QByteArray of_bytes(int bytes) {
    const QByteArray model = row(crowd(1), junction);
    return model + QByteArray(bytes - model.size(), ' ');
}

inline QByteArray of_blocks(int blocks) {
    return row(crowd(1), station, blocks - 2);
}

inline QByteArray of_links(int links) {
    return row(crowd(1) + R"(, "routing": "cycle")", junction)
        .replace(R"({"from": "In", "to": "B0"})", numbered(R"({"from": "In", "to": "B0"})", links - 1));
}

inline QByteArray of_types(int types) {
    return row(crowd(1), junction, 1, R"("types": {)" + numbered(R"("T#": {})", types) + "},");
}

inline QByteArray of_depth(int depth) {
    const QByteArray nested = QByteArray("abs(").repeated(depth - 1) + "id" + QByteArray(depth - 1, ')');
    return row(crowd(1), junction + R"(, "time": ")" + nested + '"');
}

inline QByteArray of_length(int bytes) {
    const QByteArray many = "min(id" + QByteArray(",1").repeated(bytes / 2 - 4) + ')';
    return row(crowd(1), junction + R"(, "time": ")" + many.leftJustified(bytes) + '"');
}

inline QByteArray of_chained_queues(int queues) {
    return row(crowd(1), R"("kind": "queue", "capacity": 0)", queues + 1);
}

inline QByteArray of_servers(int servers) {
    return row(crowd(servers), R"("kind": "facility", "time": 1e5, "servers": )" + QByteArray::number(servers));
}

inline QByteArray of_entities(int entities) {
    return row(crowd(entities) + R"(, "set": {"a": 1, "b": 2, "c": 3, "d": 4})", junction + R"(, "time": 1e5)");
}

/// Far more come to B0 than can leave it.
inline QByteArray overloaded(const QByteArray& block, int attributes) {
    return row(R"("interval": 0.01, "set": {)" + numbered(R"("a#": 1)", attributes) + '}', block, 2,
               R"("run": {"end": 1e7},)");
}

} // namespace takt::test
