import Foundation
import OhNoClient

/// JSON values in a folder of their own. On a phone, keep the value named `session` in the keychain instead.
struct Storage {
    let folder: URL
    private let json = CodableHelper()

    init(folder: URL) throws {
        self.folder = folder
        try FileManager.default.createDirectory(
            at: folder, withIntermediateDirectories: true, attributes: [.posixPermissions: 0o700])
    }

    /// Returns nil only if there is no such value. A storage that cannot be read must not look empty.
    func read<Value: Decodable>(_ name: String) throws -> Value? {
        guard FileManager.default.fileExists(atPath: file(name).path) else { return nil }
        return try json.jsonDecoder.decode(Value.self, from: Data(contentsOf: file(name)))
    }

    func write(_ name: String, _ value: some Encodable) throws {
        try json.jsonEncoder.encode(value).write(to: file(name), options: .atomic)
    }

    /// Removes every value, and whatever a write that was cut off has left behind.
    func removeAll() throws {
        let files = try FileManager.default.contentsOfDirectory(at: folder, includingPropertiesForKeys: nil)
        for each in files.sorted(by: { $0.path < $1.path }) { try FileManager.default.removeItem(at: each) }
    }

    private func file(_ name: String) -> URL { folder.appendingPathComponent("\(name).json") }
}
