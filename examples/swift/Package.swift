// swift-tools-version:6.0

import PackageDescription

let package = Package(
    name: "Play",
    platforms: [.iOS(.v16), .macOS(.v13)],
    dependencies: [.package(path: "OhNoClient")],  // openapi-generator writes this folder.
    targets: [.executableTarget(name: "Play", dependencies: ["OhNoClient"])]
)
