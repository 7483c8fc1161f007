package ohno.rest

import com.squareup.moshi.adapter
import ohno.rest.generated.infrastructure.Serializer
import java.nio.file.Path
import java.nio.file.StandardCopyOption.ATOMIC_MOVE
import java.nio.file.attribute.PosixFilePermissions
import kotlin.io.path.createDirectories
import kotlin.io.path.deleteIfExists
import kotlin.io.path.listDirectoryEntries
import kotlin.io.path.moveTo
import kotlin.io.path.notExists
import kotlin.io.path.readText
import kotlin.io.path.writeText

/** JSON values in a folder of their own. On a phone, encrypt the value named `session` with a key from the keystore. */
@OptIn(ExperimentalStdlibApi::class)
class Storage(private val folder: Path) {
    init {
        folder.createDirectories(PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")))
    }

    /** Returns null only if there is no such value. A storage that cannot be read must not look empty. */
    inline fun <reified Value> read(name: String): Value? =
        if (file(name).notExists()) null else Serializer.moshi.adapter<Value>().fromJson(file(name).readText())

    inline fun <reified Value> write(name: String, value: Value) {
        val draft = file("$name.new")
        draft.writeText(Serializer.moshi.adapter<Value>().toJson(value))
        draft.moveTo(file(name), ATOMIC_MOVE)
    }

    /** Removes every value, and whatever a write that was cut off has left behind. */
    fun removeAll() = folder.listDirectoryEntries().sorted().forEach { it.deleteIfExists() }

    fun file(name: String): Path = folder.resolve("$name.json")
}
