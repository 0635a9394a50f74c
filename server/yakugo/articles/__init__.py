"""Put the articles of English prose right. It knows nothing of documents or markup."""
