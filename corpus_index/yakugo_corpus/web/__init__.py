"""Count sources for public web services. A service is one module, on `service.WebService`."""
