terraform {
  required_providers {
    files = { source = "example.com/acme/files" }
  }
}

provider "files" {
  directory = "out"
}

# Served by the SDKv2 member.
resource "files_file" "greeting" {
  path    = "hello.txt"
  content = "Hello from two SDKs.\n"
}

# Served by the framework member.
resource "files_manifest" "shop" {
  path     = "shop.json"
  services = { web = { image = "shop:1.4", port = 8080 } }
  settings = { production = { greeting = files_file.greeting.path } }
}
