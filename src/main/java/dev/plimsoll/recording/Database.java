package dev.plimsoll.recording;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.sqlite.SQLiteConfig;

/** Connections to a recording's SQLite file. */
final class Database {
  /** "PLMS". */
  static final int APPLICATION_ID = 0x504C4D53;

  private static final int WAIT_FOR_LOCK_MILLIS = 20_000;

  private Database() {}

  /** Opens a file that exists. The name goes as a URI, so nothing in it is taken for an option. */
  static Connection connect(Path file, boolean write) throws SQLException {
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(!write);
    config.setBusyTimeout(WAIT_FOR_LOCK_MILLIS);
    return config.createConnection(
        "jdbc:sqlite:" + file.toUri() + (write ? "?mode=rw" : "?mode=ro"));
  }

  /** Where SQLite keeps what it needs to undo an unfinished write. */
  static Path journal(Path file) {
    return file.resolveSibling(file.getFileName() + "-journal");
  }

  /** SQLite's primary result code. */
  static int code(SQLException failure) {
    return failure.getErrorCode() & 0xFF;
  }
}
