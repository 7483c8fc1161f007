import Foundation
import OhNoClient

/// Keeps one player's copy true, and plays each of their moves once. It follows the list in docs/app-guide.md.
@MainActor
final class Client {
    /// Calls the generated code with these settings and this idempotency key.
    typealias Request<Reply> = @MainActor (OhNoClientAPIConfiguration, String) async throws -> Reply

    private(set) var session: Session?
    private(set) var copy = Copy()
    private(set) var unsent: [Unsent]
    /// Why the copy may be out of date. Show its problem's `userMessage`, or else that the device is offline.
    private(set) var failure: Failure?
    /// Called after any of the above has changed.
    var onChange: () -> Void = {}
    /// Called for a move that will not be played. The problem is nil if the move's position has gone.
    var onRefusal: (Unsent, OhNoProblem?) -> Void = { _, _ in }
    /// The service's time, to compare with a deadline. It does not depend on the clock that the user can set.
    var serverNow: Date { serverTime + (ContinuousClock.now - syncedAt) / .seconds(1) }

    private let service: Service
    private let storage: Storage
    private var loop: Task<Void, Never>?
    private var isUpToDate = false
    private var faults: [String: Int] = [:]
    private var notBefore = ContinuousClock.now
    private var (serverTime, syncedAt) = (Date(), ContinuousClock.now)

    init(service: Service, storage: Storage) throws {
        (self.service, self.storage) = (service, storage)
        session = try storage.read("session")
        unsent = try storage.read("unsent") ?? []
        if let stored: Copy = try? storage.read("copy"), stored.appVersion == Service.appVersion { copy = stored }
    }

    /// Makes a request that returns a token, and keeps that token. Call it only while there is no session.
    func signIn(_ request: Request<OhNoSignedIn>) async throws {
        let meta = try await call { api, _ in try await ProfileAPI.getMeta(apiConfiguration: api) }
        let signedIn = Session(token: try await call(request).token, serviceId: meta.serviceId)
        try forget()
        try storage.write("session", signedIn)
        session = signedIn
        refresh()
    }

    /// Makes any other request, and repeats it with the same idempotency key. Throws a `Failure` when it gives up.
    func call<Reply>(_ request: Request<Reply>) async throws -> Reply {
        let (key, caller) = (UUID().uuidString, session)
        var failures = 0
        while true {
            do { return try await request(service.request(as: caller), key) } catch {
                let failure = Failure(error)
                failures += 1
                if failure.isFinal || failure.revokes(caller) || failure.retryAfter > .seconds(60) || failures == 8 {
                    throw failure
                }
                try await Task.sleep(for: failure.retryAfter + backOff(after: failures))
            }
        }
    }

    /// The moves to offer in a game of the copy.
    func moves(in game: OhNoGame) -> [OhNoMove] { unsent.contains { $0.gameId == game.id } ? [] : game.legalMoves }

    /// Stores a move, and sends it until it is answered, even after a restart.
    func play(_ move: OhNoMove, in game: OhNoGame) throws {
        guard moves(in: game).contains(move) else { return }
        try store(unsent + [Unsent(move, in: game)])
        restart()
        onChange()
    }

    /// Call it at launch, when the app comes back, when the network changes, and for a push.
    func refresh() {
        stop()
        restart()
    }

    /// Call it when the app goes into the background.
    func stop() {
        isUpToDate = false
        loop?.cancel()
    }

    private func restart() {
        loop?.cancel()
        loop = Task {
            var failures = 0
            while let session, !Task.isCancelled {
                do {
                    try await Task.sleep(until: notBefore)
                    let wasUpToDate = isUpToDate  // Catching up does not show that moves and waits get through.
                    try await step(as: session)
                    (failure, failures) = (nil, wasUpToDate ? 0 : failures)
                    onChange()
                } catch {
                    if Task.isCancelled { return }
                    let failed = Failure(error)
                    (failure, isUpToDate, notBefore) = (failed, false, .now + failed.retryAfter)
                    if failed.revokes(session) { try? forget() }
                    onChange()
                    failures += 1
                    try? await Task.sleep(for: failed.retryAfter + backOff(after: failures))
                }
            }
        }
    }

    /// Sends the oldest unsent move, and syncs. The move is kept until the copy shows its result.
    private func step(as session: Session) async throws {
        guard isUpToDate, let next = unsent.first else { return try await sync(as: session, wait: isUpToDate ? 25 : 0) }
        let isOutdated = next.isOutdated(by: copy.games[next.gameId])
        let problem = isOutdated ? nil : try await send(next, as: session)
        repeat { try await sync(as: session, wait: 0) } while !isUpToDate
        try store(unsent.filter { $0.key != next.key })
        if isOutdated || problem != nil { onRefusal(next, problem) }
    }

    /// Returns the service's refusal, or nil if the move was played. Throws if the move must be sent again.
    private func send(_ next: Unsent, as session: Session) async throws -> OhNoProblem? {
        do {
            let api = service.request(as: session)
            _ = try await PlayAPI.makeMove(
                gameId: next.gameId, ohNoNewMove: next.move, idempotencyKey: next.key, apiConfiguration: api)
            return nil
        } catch {
            let failure = Failure(error)
            if failure.problem?.code == "INTERNAL" { faults[next.key, default: 0] += 1 }
            guard failure.isFinal || faults[next.key, default: 0] >= 5, let problem = failure.problem else {
                throw error
            }
            return problem
        }
    }

    private func sync(as session: Session, wait: Int) async throws {
        let api = service.request(as: session, heldFor: wait)
        let reply = try await LiveUpdatesAPI.sync(since: copy.since, wait: wait, apiConfiguration: api)
        try Task.checkCancellation()
        if let id = reply.meta?.serviceId, id != session.serviceId {
            self.session?.serviceId = id
            try storage.write("session", self.session)
        }
        copy.apply(reply)
        try? storage.write("copy", copy)  // If this fails, the next launch catches up from the older copy.
        (isUpToDate, serverTime, syncedAt) = (!reply.more, reply.serverTime, .now)
    }

    private func store(_ moves: [Unsent]) throws {
        try storage.write("unsent", moves)
        unsent = moves
    }

    private func forget() throws {
        try storage.removeAll()
        (session, copy, unsent) = (nil, Copy(), [])
    }
}
