package io.fastmessages.net;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.attribute.PosixFilePermissions.fromString;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.AclEntry;
import java.nio.file.attribute.AclFileAttributeView;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CredentialsTest {
  private static final Credentials JOB = Credentials.generate();
  private static final String TEXT = new String(JOB.toBytes(), US_ASCII);

  private Path file;

  @BeforeEach
  void save(@TempDir Path directory) throws IOException {
    file = directory.resolve("credentials");
    JOB.save(file);
  }

  @Test
  void whatIsSavedIsLoadedAndNeverOverwritten() throws IOException {
    assertThatThrownBy(() -> Credentials.generate().save(file))
        .isInstanceOf(FileAlreadyExistsException.class);
    assertThat(Credentials.load(file).toBytes()).isEqualTo(JOB.toBytes());
    assertThat(file.getParent().toFile().list()).containsExactly("credentials");
  }

  @Test
  void twoJobsShareNoKeyAndNoneIsPrinted() {
    assertThat(new String(Credentials.generate().toBytes(), US_ASCII).lines().skip(1))
        .hasSize(3)
        .doesNotContainAnyElementsOf(TEXT.lines().toList());
    assertThat(JOB).hasToString("Credentials[hidden]");
  }

  @Test
  void theCertificateIsSignedWithItsOwnKeyAndNeverExpires() throws GeneralSecurityException {
    byte[] encoded = Base64.getDecoder().decode(TEXT.lines().toList().getLast());
    var certificate =
        (X509Certificate)
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(encoded));
    certificate.verify(certificate.getPublicKey());
    assertThat(certificate.getEncoded()).isEqualTo(encoded);
    assertThat(certificate.getNotBefore()).hasTime(0);
    assertThat(certificate.getNotAfter()).isEqualTo(Instant.parse("9999-12-31T23:59:59Z"));
  }

  @Test
  @EnabledOnOs(OS.WINDOWS)
  void onlyTheOwnerIsOnTheFilesAccessControlList() throws IOException {
    assertThat(Files.getFileAttributeView(file, AclFileAttributeView.class).getAcl())
        .extracting(AclEntry::principal)
        .containsExactly(Files.getOwner(file));
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"rw-r-----", "rw----r--", "rw--w----"})
  void theFileIsOwnerOnlyAndIsRefusedOtherwise(String mode) throws IOException {
    assertThat(Files.getPosixFilePermissions(file)).isEqualTo(fromString("rw-------"));
    Files.setPosixFilePermissions(file, fromString(mode));
    assertThatThrownBy(() -> Credentials.load(file))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll(file.toString(), mode, "chmod 600");
  }

  @Test
  void lineEndsDoNotMatter() {
    for (String text : new String[] {TEXT.replace("\n", "\r\n"), TEXT.strip(), " " + TEXT + "\n"}) {
      assertThat(Credentials.fromBytes(text.getBytes(US_ASCII)).toBytes()).isEqualTo(JOB.toBytes());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 10, 50, 200, 400, 100_000})
  void aFileOfTheWrongLengthIsRefusedWithoutQuotingIt(int length) throws IOException {
    Files.write(file, Arrays.copyOf(JOB.toBytes(), length));
    assertThatThrownBy(() -> Credentials.load(file))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll(file.toString(), "credentials")
        .hasMessageNotContaining(TEXT.lines().toList().get(1).substring(0, 8));
  }
}
