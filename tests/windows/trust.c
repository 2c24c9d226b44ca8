/* Puts a certificate, as DER, into one of the machine's stores. Run it only under Wine.
 *
 *     trust Root|Disallowed FILE */
#include <windows.h>

#include <wincrypt.h>

#include "tests/windows/require.h"

int main(int argc, char **argv) {
    require(argc == 3, "usage: trust STORE FILE");
    require(GetProcAddress(GetModuleHandleA("ntdll"), "wine_get_version"),
            "this would change what a real Windows trusts");
    FILE *file = fopen(argv[2], "rb");
    require(file, "the certificate cannot be read");
    BYTE bytes[4096];
    DWORD size = (DWORD)fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    HCERTSTORE store =
        CertOpenStore(CERT_STORE_PROV_SYSTEM_A, 0, 0, CERT_SYSTEM_STORE_LOCAL_MACHINE, argv[1]);
    require(store, "the store cannot be opened");
    require(CertAddEncodedCertificateToStore(store, X509_ASN_ENCODING, bytes, size,
                                             CERT_STORE_ADD_REPLACE_EXISTING, NULL),
            "the store refused the certificate");
    CertCloseStore(store, 0);
    return 0;
}
