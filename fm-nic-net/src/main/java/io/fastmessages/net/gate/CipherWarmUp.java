package io.fastmessages.net.gate;

import java.security.GeneralSecurityException;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Has the JVM compile AES-GCM early. Only optimised code uses the processor's instructions for it,
 * and is fifty times as fast. Left alone, that takes thousands of calls, each for a record of 16
 * KiB: the first seconds of a job's traffic.
 */
public final class CipherWarmUp {
  private static final int CALLS = 20_000;
  private static final int BLOCK_BYTES = 16;
  private static final int TAG_BITS = 128;

  private static final int FULL_RECORD_BYTES = 16 << 10;

  private static final AtomicBoolean begun = new AtomicBoolean();

  private CipherWarmUp() {}

  /** Notes encrypted traffic. The warm-up waits for a full record, as short jobs never need it. */
  public static void note(int bytes) {
    if (bytes >= FULL_RECORD_BYTES && !begun.get() && !begun.getAndSet(true)) {
      try {
        run();
      } catch (GeneralSecurityException _) {
        // This JVM's TLS uses another cipher.
      }
    }
  }

  /** Encrypts single blocks under a key that serves nothing else. */
  private static void run() throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        Cipher.ENCRYPT_MODE,
        new SecretKeySpec(Keys.random(BLOCK_BYTES), "AES"),
        new GCMParameterSpec(TAG_BITS, Keys.random(BLOCK_BYTES)));
    byte[] clear = new byte[BLOCK_BYTES];
    byte[] encrypted = new byte[BLOCK_BYTES];
    for (int call = 0; call < CALLS; call++) {
      cipher.update(clear, 0, BLOCK_BYTES, encrypted);
    }
  }
}
